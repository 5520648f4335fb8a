"""Short evenings that between them record every kind of event, in the open and resting on a hidden sheet."""

from support.other_logs import as_lines, die, message, roll
from support.seats import Seat

FIGHT = [
    'set Ana temp=2 gear=rope ac+=d6 zap="save dex vs 30; damage d4[fire] half; tag slow held" hp=9/9',
    'set Ogre resist=fire temp=1 slam="attack d20; damage 2d4[acid]" ac+=d6',
    *["initiative Ana=3 Bob=2 Ogre=1", "act Ana zap on Bob Ogre", "act Ana zap on Bob", "damage Ana 3[cold]"],
    *["answer", "roll Bob d20 vs 30", "damage Bob 1 --for {last}", "undo {before}", "set Bob hp=0", "next"],
    *["answer = 4", "act Ogre slam on Ana = 1", "ruling {last} success --draw", "tag Ana slow 2", "next"],
    *["act Ana zap on Ogre", "reroll {last} damage", "roll Ana d6", "reroll {last} spend slots"],
    *["initiative Ana=3 Ogre=1 Bob=2", "remove Ogre", "return Ogre", "initiative --end"],
]
SHARED = [
    "add Ana Bo hp=9 ac=12 dex=1 slots=2/3 bow=d8+1",
    "add Ogre hp=9 ac=13 dex=1 rage=2/3 club=2d6+1 --npc",
    "add Mole hp=4 --npc --secret",
    *["seat Ana", "Ana: roll d20", "ask roll Ana d20 vs Ogre ac # why", "Ana: answer", "ask roll Bo d6", "answer"],
    *[
        "roll Ana bow vs Bo ac",
        "roll Ana d20 adv",
        "roll Ogre club vs 7/10",
        "roll Ogre d20+@dex vs Ana ac = 4",
        "check Ogre dex",
    ],
    *["table loot 1-3:coin 4-6:gem", "roll on loot", "roll Ogre d6+@dex on loot", "amend 6 --draw roll Ana d20 adv"],
    *["deck tiny A,B,C", "draw Ana = A", "give Ana A to Bo", "draw Mole", "discard Bo A", "shuffle", "draw Ana"],
    *["initiative", "tag Ogre Ana prone 2", "next", "next", "next", "next", "untag Ogre prone", "initiative --end"],
    *["damage Ogre Bo 9 by Ana", "heal Ogre Bo 1d4", "damage Ana club by Ogre", "rest Ogre hp", "spend Ana slots"],
    *["set Ogre ac+=1", "unset Ogre Ana dex", "unset Bo bow", "rename Bo Bob", "remove Bob", "return Bob"],
    *["clock alarm 4", "clock alarm --end", "title Night", "scene Gate", "rule natural=off", "note --after 4 rain"],
    *["note trap --secret", "roll d6 --secret", "undo", "redo", "dispute 12 --by Ana", "ruling 13 failure"],
    *["cut Ana walrus", "restore", "Ana: roll d4", "unseat Ana", "seat Ana", "add Bat --npc --secret", *FIGHT],
    *["Ana: propose heal 1", "accept", "Ana: propose heal d4", "decline", "end"],
    *["new d20-2 --after d20", "show Bat", "reveal Bat", "end"],
]
EVENINGS = {
    "d20": SHARED,
    "athkri": [
        *["add Ana Bo luck=3 stealth=2", "add Orc stealth=3 --npc", "damage Orc d6", "amend 4 --draw damage Orc 2d6"],
        *["check Ana stealth vs 9 = joker 2 5", "joker Ana face", "check Ana stealth vs 9 = 2 4 6", "chip Ana"],
        *["damage Ana d6 by Orc", "check Orc stealth vs 9 = 2 4 6", "check Ana = joker 2 3", "damage Orc d6 by Ana"],
        *["check Bo = joker 2 3", "check Ana vs 9 = 2 3 4", "joker Ana succeed", "check Ana vs 2 = 5 6 7"],
        *["joker Bo fail", "check Ana = joker 2 3", "set Ana luck=0", "end"],
    ],
    "zuria": [
        *["add Malen agility=1 traits=bold track=1/1/1/1/1", "add Wolf strength=9 marks=1/0/0/0/0 --npc"],
        *["equip Malen Wolf armour torso", "equip Malen Wolf weapon knife", "language Malen register=yes"],
        *["initiative", "next", "check Wolf agility vs Malen hinder=1", "attack Malen help=2 vs Wolf = +000 / 0000"],
        *["initiative --end", "damage Malen Wolf 30", "damage Malen 9", "heal Wolf 2", "revive Malen", "wake Malen"],
        *["set Malen marks=1/0/0/0/0", "heal Malen 1", "end", "new zuria-2 --after zuria"],
    ],
    "dice": [
        *["add Ana", "damage Ana 4", "end", "new dice-2 --after dice", "amend dice:3 damage Ana 1", "import"],
    ],
    "simbran": [
        *[
            "rule improve-at=50",
            "add Bruno climb=35:DE",
            "add Troll climb=60:DE --npc",
            "table general 1:no 50:yes",
            "table sky 2-6:rain 7-12:sun",
        ],
        *["check Bruno climb = 60", "improve Bruno climb 1d4", "check Bruno climb hidden=-20 vs 60 = 70"],
        *["check Troll climb = 50", "check Troll climb = 2", "end"],
    ],
}


def play(table, system):
    """Gives the names of its sessions."""
    seats, sessions = {}, [system]
    table.run(f"new {system} --system {system}")
    for line in EVENINGS[system]:
        who, _, sent = line.partition(": ")
        if line.startswith("seat "):
            seats[line[5:]] = Seat(table, line[5:])
        elif who in seats:
            seats[who].play(sent)
        elif line == "import":
            said = [message(1, "Ana", "hello"), message(2, "Ana", "axe", roll("1d6/2", 2.5, die(6, 5)))]
            sessions.append(table.when("import " + as_lines(*said), "session"))
        elif line == "restore":
            table.given("backup backup.db --force", "restore backup.db")
        else:
            table.run(line.format(last=table.ledger.last, before=table.ledger.last - 1))
            sessions += line.split()[1:2] if line.startswith("new ") else []
    return sessions
