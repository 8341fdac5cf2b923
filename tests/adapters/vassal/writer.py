"""Writes small VASSAL modules and logs, and generated games of any size. It shares no code with the readers."""

import random
from io import BytesIO
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from PIL import Image, ImageDraw

MAP = "Main Map"
ALICE, BRAM = "canary-password-blue", "canary-password-red"
PLAYERS = ((ALICE, "Alice", "Blue"), (BRAM, "Bram", "Red"))


def joined(delimiter, *tokens):
    def encoded(token):
        escaped = token.replace(delimiter, "\\" + delimiter)
        return f"'{escaped}'" if token.startswith("\\") or (token[:1] == token[-1:] == "'") else escaped

    return delimiter.join(encoded("null" if token is None else str(token)) for token in tokens)


def chained(links):
    *outer, text = links
    for link in reversed(outer):
        text = joined("\t", link, text)
    return text


def zipped(members, compression=ZIP_DEFLATED):
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(ZipInfo(name), data, compression, 1)
    return packed.getvalue()


def png(size=(48, 48), colour="tan", text=""):
    picture, encoded = Image.new("RGB", size, colour), BytesIO()
    if text:
        ImageDraw.Draw(picture).text((4, 4), text, "black")
    picture.save(encoded, "PNG", compress_level=1)
    return encoded.getvalue()


# Traits. Each is its type and its state, and a piece is a list of them, outermost first.


def basic(name, image="", at=(MAP, 0, 0)):
    return joined(";", "piece", "", "", image, name), joined(";", *at, "", 0)


def layer(images, names=(), level=1, follows="", offset=(0, 0)):
    keys = ("", 2, "", "Flip", 2, "", "", 2, "", "", "", 1, "false")
    rest = ("true", "Step", "", "", "true" if follows else "false", follows, 1, 1, "true")
    return joined(";", "emb2", *keys, *offset, joined(",", *images), joined(",", *names), *rest), str(level)


def mask(owner=None, image="mask.png", name="Unknown"):
    return joined(";", "obs", "72,130", image, "Mask", "I", name, "player:"), joined(";", owner, "")


def invisible(owner=None):
    return "hide;73,130;Invisible;0,0,0;player:", owner or "null"


def restricted(side, owner=""):
    return joined(";", "restrict", side, "true", "true"), owner


def marker(**values):
    return "mark;" + joined(",", *values), joined(",", *values.values())


def dynamic(name, value):
    return joined(";", "PROP", name, "false,0,100,false", ""), value


def label(text):
    return "label;76,130;Label;10;255,255,255;0,0,0;t;0;c;0;b;c;$pieceName$ ($label$);Dialog;0;0;", text


def prototype(name):
    return joined(";", "prototype", name), ""


# Commands


def add(id, *traits):
    return "+/" + joined("/", id, chained([kind for kind, _ in traits]), chained([state for _, state in traits]))


def change(id, new, old=()):
    states = [chained([state for _, state in traits]) for traits in (new, old) if traits]
    return "D/" + joined("/", id, *states)


def stack(id, at, *members):
    return "+/" + joined("/", id, "stack", joined(";", *at, *members, "@@1"))


def deck(id, at, *members, name="Cards", face_down=True):
    kind = joined(";", "deck", "true", "0,0,0", 40, 40, "Always", "Always", *["false"] * 3, "", "", "", name)
    return "+/" + joined("/", id, kind, joined(";", *at, str(face_down).lower(), joined(",", *members)))


def move(id, to, onto=None, origin=(None, 0, 0), player=ALICE):
    return "M/" + joined("/", id, *to, onto, *origin, None, player)


def remove(id):
    return f"-/{id}"


def said(player, text):
    return f"CHAT&lt;{player}&gt; - {text}"


def report(text):
    return f"CHAT* {text}"


def rolled(button, player, *faces, shows_total=False):
    result = sum(faces) if shows_total else ",".join(map(str, faces))
    summary = ", ".join(f"{face} x{faces.count(face)}" for face in sorted(set(faces)))
    values = {"result": result, "total": sum(faces), "keep": len(faces), "summary": summary}
    return [
        f"CHAT*** {button} = {result} *** &lt;{player}&gt;",
        *(joined("\t", "MutableProperty", f"{button}_{part}", "", value, "Module") for part, value in values.items()),
    ]


def turn(number):
    return f"TURNTurnTracker0\t0|{number};0;false;-1"


def undo(*inverse):
    """Give the inverse commands, and the chat commands as they first were."""
    return ["UNDO\ttrue", *(text.replace("CHAT", "CHAT* UNDO: ", 1) for text in inverse), "UNDO\tfalse"]


def saved_game(start=(), steps=(), players=PLAYERS):
    """Each step is a command or a list of them."""
    roster = [joined("\t", "PLAYER", *player) for player in players]
    logged = (joined("\x1b", *(f"LOG\t{one}" for one in ([step] if isinstance(step, str) else step))) for step in steps)
    return joined("\x1b", "begin_save", joined("\x1b", *start), *roster, "end_save", *logged)


def obfuscated(text, key=0x5A):
    return b"!VCSK%02x" % key + text.encode().translate(bytes(byte ^ key for byte in range(256))).hex().encode()


def vlog(start=(), steps=(), players=PLAYERS, *, module="Test", date=1_700_000_000_000, description="", key=0x5A):
    return zipped(
        {
            "savedGame": obfuscated(saved_game(start, steps, players), key),
            "savedata": f"<data><dateSaved>{date}</dateSaved><description>{escape(description)}</description></data>",
            "moduledata": f"<data><version>1.0</version><name>{escape(module)}</name></data>",
        }
    )


# Modules


def element(kind, /, *inside, **attributes):
    tag = kind if "." in kind else f"VASSAL.build.module.{kind}"
    written = {
        name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in attributes.items()
    }
    return (
        f"<{tag}{''.join(f' {name}={quoteattr(value)}' for name, value in written.items())}>{''.join(inside)}</{tag}>"
    )


def window(*boards, inside=(), kind="Map", name=MAP, **attributes):
    return element(kind, element("BoardPicker", *boards), *inside, mapName=name, **attributes)


def board(*grid, name="Board", width=400, height=300, **attributes):
    return element("Board", *grid, name=name, width=width, height=height, **attributes)


def hexes(dx=60, dy=70, x0=40, y0=35, sideways=False, **numbering):
    numbers = element("HexGridNumbering", **{"stagger": False, **numbering})
    return element("HexGrid", numbers, dx=dx, dy=dy, x0=x0, y0=y0, sideways=sideways)


def squares(size=50, **numbering):
    return element("SquareGrid", element("SquareGridNumbering", **numbering), dx=size, dy=size, x0=25, y0=25)


def slot(*traits):
    return element("PieceSlot", escape(add(None, *traits)))


def definition(name, *traits):
    return element("PrototypeDefinition", escape(add(None, *traits, basic(""))), name=name)


def vmod(*inside, images=None, files=None, name="Test"):
    roster = element("PlayerRoster", "<entry>Blue</entry><entry>Red</entry>")
    build = element("VASSAL.build.GameModule", roster, *inside, name=name, version="1.0")
    pictures = {f"images/{image}": data for image, data in (images or {}).items()}
    return zipped({"buildFile.xml": build, **pictures, **(files or {})})


def generated_game(steps, pieces, map_size, logs=4, seed=1):
    """A module, and logs that follow on from each other: random moves, flips, masks, rolls, chat and turns."""
    colours = {"Blue": "lightblue", "Red": "salmon"}
    images = {"map.png": png(map_size, "darkseagreen"), "mask.png": png(colour="grey")}
    for side, colour in colours.items():
        for number in range(10):
            images[f"{side}-{number}.png"] = png(colour=colour, text=f"{number}-4")
        images[f"{side}-reduced.png"] = png(colour=colour, text="1-4")
    module = vmod(
        window(board(hexes(), image="map.png")),
        element("DiceButton", name="2d6", nDice=2, nSides=6),
        element("TurnTracker", element("CounterTurnLevel", turnFormat="Turn $value$"), turnFormat="$level1$"),
        images=images,
        name="Generated",
    )
    game, written = _Game(pieces, map_size, random.Random(seed)), []
    for number in range(logs):
        start = game.position()
        played = [game.step(number % 2) for _ in range(steps * (number + 1) // logs - steps * number // logs)]
        written.append(vlog(start, played, module="Generated", date=1_700_000_000_000 + number * 86_400_000))
    return module, written


class _Game:
    def __init__(self, pieces, map_size, dice):
        self.dice, self.turn, self.made, self.steps = dice, 1, 0, 0
        self.columns, self.rows = max(1, (map_size[0] - 40) // 60), max(1, (map_size[1] - 70) // 70)
        self.levels, self.masked, self.places, self.stacks = [1] * pieces, [False] * pieces, {}, {}
        for piece in range(pieces):
            self.put(piece, self.any_hex())

    def any_hex(self):
        column, row = self.dice.randrange(self.columns), self.dice.randrange(self.rows)
        return MAP, 40 + 60 * column, 35 + 70 * row + 35 * (column % 2)

    def put(self, piece, at):
        if piece in self.places:
            self.stacks[self.places[piece]][1].remove(piece)
        if at not in self.stacks or not self.stacks[at][1]:
            self.made += 1
            self.stacks[at] = f"s{self.made}", []
        self.stacks[at][1].append(piece)
        self.places[piece] = at

    def traits(self, piece):
        password, _, side = PLAYERS[piece % 2]
        return (
            mask(password if self.masked[piece] else None),
            marker(Side=side, Strength=piece % 10),
            layer(("", f"{side}-reduced.png"), ("", "+ (reduced)"), self.levels[piece]),
            basic(f"{side} {piece + 1}", f"{side}-{piece // 2 % 10}.png", self.places[piece]),
        )

    def position(self):
        stacks = [stack(id, at, *members) for at, (id, members) in self.stacks.items() if members]
        return [*(add(piece, *self.traits(piece)) for piece in self.places), *stacks, turn(self.turn)]

    def step(self, player):
        password, name, _ = PLAYERS[player]
        own = range(player, len(self.levels), 2) or range(len(self.levels))
        piece, chance = self.dice.choice(own), self.dice.random()
        self.steps += 1
        if self.steps % 500 == 0:
            self.turn += 1
            return [report(f"Turn updated from Turn {self.turn - 1} to Turn {self.turn}"), turn(self.turn)]
        if chance < 0.7:
            return self.moved(piece, password)
        if chance < 0.82:
            return rolled("2d6", name, self.dice.randint(1, 6), self.dice.randint(1, 6))
        if chance < 0.85:
            return said(name, f"Remark {self.steps}.")
        old = self.traits(piece)
        if chance < 0.95:
            self.levels[piece] = 3 - self.levels[piece]
        else:
            self.masked[piece] = not self.masked[piece]
        return change(piece, self.traits(piece), old)

    def moved(self, piece, password):
        origin, to = self.places[piece], self.any_hex()
        self.put(piece, to)
        id, members = self.stacks[to]
        onto = members[-2] if len(members) > 1 else None
        new_stack = [stack(id, to, piece)] if onto is None else []
        return [move(piece, to, onto, origin, password), *new_stack, report("A piece moves *")]
