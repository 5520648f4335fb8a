"""The players' site."""
