"""Where a session's generator stands. Nothing here goes back, whatever is undone."""

from rollbook.domain.chance.faces import Address, SeedName
from rollbook.domain.chance.generated import FIRST_MIX, stir
from rollbook.domain.chance.roller import Roller

GM_LANE = 0


class Lanes:
    def __init__(self) -> None:
        self.mix = FIRST_MIX
        self._counters: dict[tuple[SeedName, int], int] = {}
        self._lanes: dict[int, int] = {}

    def address(self, seed: SeedName, who: Roller) -> Address:
        """Where this character's next faces come from."""
        lane = self._lanes[who.id] if seed == "table" and who.is_player else GM_LANE
        return Address(seed, lane, self._counters.get((seed, lane), 0))

    def add_player(self, who: int) -> None:
        self._lanes.setdefault(who, len(self._lanes) + 1)

    def use(self, address: Address) -> None:
        self._counters[address.seed, address.lane] = address.counter + 1

    def cut(self, word: str) -> None:
        self.mix = stir(self.mix, word)
