"""The views as HTML: the exported pages, and the parts that the live ones share with them."""
