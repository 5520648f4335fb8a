"""Storage, the audit, exports and the players' page. Internal."""
