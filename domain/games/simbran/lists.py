"""The game's fixed words: characteristics, kinds of fumble and the names of its tables."""

TALENT = "talent"
GENERAL = "general"
GENERAL_IN_THE_BOOK = ("t-8", "t8", "t 8")
FUMBLE_KINDS = [f"{kind}{owned}" for kind in ("physical-", "mental-", "") for owned in ("owned", "unowned")]
RANGES = ("opens", "fumbles")
CHARACTERISTICS = {
    **dict.fromkeys(("PO", "DE", "RE", "physical"), "physical"),
    **dict.fromkeys(("IZ", "IS", "IL", "mental"), "mental"),
}
