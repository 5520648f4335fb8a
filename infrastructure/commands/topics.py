"""The groups that help puts the commands in. No group has a command's name."""

from collections.abc import Collection, Sequence

from rollbook.domain.syntax.usage import Usage

_OWN = "game"
_VERBS = {
    "rolls": ("check", "odds", "reroll", "push"),
    _OWN: (),
    "sheets": ("add", "set", "unset", "rename", "remove", "return", "library", "run"),
    "fights": (),
    "cards": (),
    "phones": ("serve", "screen", "join", "ask", "answer", "propose", "accept", "decline", "invite", "unseat"),
    "story": ("note", "scene", "reveal"),
    "corrections": ("undo", "redo", "amend", "whatif", "dispute", "ruling"),
    "looking": ("state", "log", "explain", "history", "stats", "replay"),
    "audit": ("receipt", "verify", "cut"),
    "evenings": ("new", "rule", "end", "sessions", "use", "play", "demo", "help", "quit"),
    "files": ("export", "import", "post", "backup", "restore"),
}


def grouped(verbs: Collection[str], of_features: Sequence[Usage]) -> dict[str, tuple[str, ...]]:
    """A verb that no group lists is a game's own. Empty groups are left out."""
    listed = {
        name: (*group, *(each.verb for each in of_features if each.topic == name)) for name, group in _VERBS.items()
    }
    placed = {verb for group in listed.values() for verb in group}
    groups = {name: tuple(verb for verb in group if verb in verbs) for name, group in listed.items()}
    groups[_OWN] = tuple(verb for verb in verbs if verb not in placed)
    return {name: group for name, group in groups.items() if group}
