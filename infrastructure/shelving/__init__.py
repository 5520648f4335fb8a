"""Reading other tools' monsters and oracles into what the library keeps."""
