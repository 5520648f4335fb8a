"""Handing over gold or gear. Its verb is `give`, which cards share."""
