"""Numbers on a sheet that are rolled: `gold+=2d6`, and health that is given as dice."""
