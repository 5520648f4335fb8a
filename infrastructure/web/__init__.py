"""The pages: the live one for players' phones, and the parts it shares with the export."""
