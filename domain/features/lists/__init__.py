"""The lists on a sheet: gear, and the types of damage that someone resists."""
