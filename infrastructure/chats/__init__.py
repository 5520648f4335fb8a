"""Reading the chat logs of Foundry VTT and Roll20."""
