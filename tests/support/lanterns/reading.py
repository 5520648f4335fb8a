from rollbook.domain.protocol.game import Language
from support.lanterns.rules import Light

LANGUAGE = Language(verbs={"lantern": lambda reader: Light(reader.who().id)})
