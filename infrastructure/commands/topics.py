"""The groups that help puts the commands in. No group has a command's name."""

from collections.abc import Collection

_OWN = "game"
_VERBS = {
    "rolls": ("roll", "check", "odds", "table"),
    _OWN: (),
    "sheets": ("add", "set", "unset", "rename", "remove", "return", "spend", "rest"),
    "fights": ("initiative", "next", "damage", "heal", "tag", "untag"),
    "cards": ("deck", "draw", "deal", "discard", "give", "shuffle"),
    "phones": ("serve", "screen", "join", "ask", "answer", "unseat"),
    "story": ("note", "scene", "title", "clock", "show", "reveal"),
    "corrections": ("undo", "redo", "amend", "whatif", "dispute", "ruling"),
    "looking": ("state", "log", "explain", "history", "stats", "replay"),
    "audit": ("receipt", "verify", "cut"),
    "evenings": ("new", "rule", "end", "sessions", "use", "play", "demo", "help", "quit"),
    "files": ("export", "import", "backup", "restore"),
}


def grouped(verbs: Collection[str]) -> dict[str, tuple[str, ...]]:
    """A verb that no group lists is a game's own. Empty groups are left out."""
    placed = {verb for group in _VERBS.values() for verb in group}
    groups = {name: tuple(verb for verb in group if verb in verbs) for name, group in _VERBS.items()}
    groups[_OWN] = tuple(verb for verb in verbs if verb not in placed)
    return {name: group for name, group in groups.items() if group}
