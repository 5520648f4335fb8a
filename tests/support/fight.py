"""An evening that uses every mechanism. Klarg's numbers are long, so that a search for them finds nothing else."""

MARKUP = "<b>King & court</b>"
HIDDEN_NUMBERS = ("8731", "8725", "6172", "5419", "5426")
FIGHT = (
    "new cave --system d20 --seed x",
    "add Ana hp=28 str=3 ac=14 sword=d20+@str",
    "add Byron hp=12 ac=12 slots=3/4",
    "add Goblin1-3 hp=7 ac=13 stab=d20+4 --npc --open",
    "add Klarg hp=8731 ac=6172 axe=d20+5419 --npc",
    "deck action poker",
    f'deck omens "{MARKUP},=1+1"',
    "table loot 1-4:coins 5-6:gem",
    "clock alarm 6",
    "initiative Ana=20 Klarg=15 Goblin1=9 Goblin2=8 Goblin3=7 Byron=1",
    "roll Klarg axe vs Ana ac = 7",
    "damage Goblin1 d8+@str by Ana = 5",
    "damage Klarg 6",
    "tag Goblin2-3 prone",
    "tag Ana blessed 3",
    "spend Byron slots",
    "clock alarm +2",
    "draw Ana 2 from action = Ks 7h",
    "draw Byron 2 from omens",
    "give Ana 7h to Byron",
    "roll Ana 2d6 vs 7/10 = 4 4",
)
