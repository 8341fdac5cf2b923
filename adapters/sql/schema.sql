CREATE TABLE games ( -- One line of play from each game file.
    game TEXT PRIMARY KEY, -- The file's name without its ending, with -2, -3... if two are alike.
    file TEXT NOT NULL, -- Its path, as given.
    branch TEXT NOT NULL, -- The line that was read.
    scenario TEXT NOT NULL, -- The scenario's name.
    title TEXT NOT NULL, -- The scenario's title.
    ruleset TEXT NOT NULL, -- The rule set's name.
    created TEXT NOT NULL, -- When the game was started, in UTC.
    readings TEXT NOT NULL, -- The readings in force at the end, as a JSON object.
    options TEXT NOT NULL, -- The optional rules, as a JSON list.
    events INTEGER NOT NULL, -- The number of the last event.
    turns INTEGER NOT NULL, -- The turn that it has reached.
    finished INTEGER NOT NULL, -- 1 if the game is over.
    result TEXT, -- How it came out, in words.
    winner TEXT -- The side that won, if the rules name one.
);

CREATE TABLE sides ( -- Each side of each game.
    game TEXT NOT NULL REFERENCES games (game),
    side TEXT NOT NULL, -- Its id.
    name TEXT NOT NULL, -- What players call it.
    vp INTEGER NOT NULL, -- Its victory points at the end of the line.
    lost INTEGER NOT NULL, -- Its men who are down or dead.
    PRIMARY KEY (game, side)
);

CREATE TABLE rules ( -- The rulebook that each game carries.
    game TEXT NOT NULL REFERENCES games (game),
    rule TEXT NOT NULL, -- Its id.
    title TEXT NOT NULL, -- Its name.
    origin TEXT NOT NULL, -- source (the published text says so) or house (we filled a gap).
    text TEXT NOT NULL, -- What it says.
    PRIMARY KEY (game, rule)
);

CREATE TABLE events ( -- Every event of the line.
    game TEXT NOT NULL REFERENCES games (game),
    n INTEGER NOT NULL, -- Its number.
    turn INTEGER NOT NULL, -- Its turn. Set-up is turn 0.
    phase TEXT NOT NULL, -- Its phase.
    type TEXT NOT NULL, -- Such as dice_rolled.
    cause INTEGER, -- The number of the event that led to it.
    rule TEXT, -- The rule that it follows.
    side TEXT, -- The side that it names, if any.
    unit TEXT, -- The unit that it names, if any.
    story TEXT NOT NULL, -- The event in plain words.
    data TEXT NOT NULL, -- Its own fields, as a JSON object. Those of game_started are left out.
    hash TEXT, -- Its link in the chain. Absent with --as.
    PRIMARY KEY (game, n),
    FOREIGN KEY (game, cause) REFERENCES events (game, n)
);

CREATE TABLE rolls ( -- Each roll of one or more dice.
    game TEXT NOT NULL REFERENCES games (game),
    n INTEGER NOT NULL, -- Its event.
    turn INTEGER NOT NULL, -- Its turn.
    side TEXT NOT NULL, -- Who rolled.
    unit TEXT, -- The unit that rolled.
    against TEXT, -- The unit or place that it was aimed at.
    rule TEXT, -- What it was for.
    source TEXT NOT NULL, -- engine or typed.
    dice INTEGER NOT NULL, -- How many dice.
    sides INTEGER NOT NULL, -- 6 for a d6. Of mixed dice, the largest.
    faces TEXT NOT NULL, -- What they showed, as a JSON list.
    target INTEGER, -- Where successes are counted, the highest face that succeeds.
    modifier INTEGER NOT NULL, -- All its modifiers together, less any of the opponent's.
    total INTEGER NOT NULL, -- What it came to, or the number of successes or of pairs won.
    result TEXT NOT NULL, -- The row that came up.
    chance REAL, -- The exact chance of that row, from 0 to 1.
    least INTEGER, -- Where high faces are counted as successes, the lowest that succeeds.
    opponent TEXT, -- The side that threw the opposing dice.
    PRIMARY KEY (game, n),
    FOREIGN KEY (game, n) REFERENCES events (game, n),
    FOREIGN KEY (game, side) REFERENCES sides (game, side)
);

CREATE TABLE dice ( -- Each die of each roll.
    game TEXT NOT NULL REFERENCES games (game),
    n INTEGER NOT NULL, -- Its roll's event.
    die INTEGER NOT NULL, -- Its place among the roll's faces, from 1.
    side TEXT NOT NULL, -- Whose it was.
    source TEXT NOT NULL, -- engine or typed.
    sides INTEGER NOT NULL, -- 6 for a d6.
    face INTEGER NOT NULL, -- What it showed.
    PRIMARY KEY (game, n, die),
    FOREIGN KEY (game, n) REFERENCES rolls (game, n)
);

CREATE TABLE orders ( -- Each whole order: one side's unbroken run of choices.
    game TEXT NOT NULL REFERENCES games (game),
    n INTEGER NOT NULL, -- Its first event.
    turn INTEGER NOT NULL, -- Its turn.
    phase TEXT NOT NULL, -- Its phase.
    side TEXT NOT NULL, -- Who gave it.
    unit TEXT, -- The unit that it was for.
    words TEXT NOT NULL, -- As they would be typed.
    given_by TEXT NOT NULL, -- person, a bot's name, or rule when there was no choice.
    PRIMARY KEY (game, n),
    FOREIGN KEY (game, n) REFERENCES events (game, n),
    FOREIGN KEY (game, side) REFERENCES sides (game, side)
);

CREATE TABLE units ( -- Each unit at the end of each turn, up to the turn in which it left the game.
    game TEXT NOT NULL REFERENCES games (game),
    turn INTEGER NOT NULL, -- The turn. The last is as far as it has been played.
    unit TEXT NOT NULL, -- Its id.
    name TEXT NOT NULL, -- What players call it.
    side TEXT NOT NULL, -- Whose it is.
    kind TEXT NOT NULL, -- What it is.
    place TEXT, -- Where it is. Absent when off the map.
    strength INTEGER NOT NULL, -- What it has left.
    traits TEXT NOT NULL, -- Its traits, as a JSON object.
    fate TEXT, -- How it left the game, if it did so in this turn.
    PRIMARY KEY (game, turn, unit),
    FOREIGN KEY (game, side) REFERENCES sides (game, side)
);

CREATE TABLE casualties ( -- Each casualty's record, as it last stood.
    game TEXT NOT NULL REFERENCES games (game),
    casualty TEXT NOT NULL, -- Its id.
    n INTEGER NOT NULL, -- The event that opened it.
    turn INTEGER NOT NULL, -- The turn of that event.
    side TEXT NOT NULL, -- Whose man he is.
    unit TEXT NOT NULL, -- His unit.
    name TEXT NOT NULL, -- His name, or his unit's.
    status TEXT NOT NULL, -- In the rule set's own word.
    grade TEXT, -- What that means in any game: fit, hurt, down or dead.
    men INTEGER NOT NULL, -- The strength that this record holds out of its unit.
    hit_by TEXT, -- The unit that hit him.
    weapon TEXT, -- With what.
    carrier TEXT, -- The unit that has him.
    fate TEXT, -- How his story ended, such as extracted or left.
    PRIMARY KEY (game, casualty),
    FOREIGN KEY (game, n) REFERENCES events (game, n),
    FOREIGN KEY (game, side) REFERENCES sides (game, side)
);

CREATE TABLE points ( -- Each line of the victory point ledger.
    game TEXT NOT NULL REFERENCES games (game),
    n INTEGER NOT NULL, -- Its event.
    turn INTEGER NOT NULL, -- Its turn.
    side TEXT NOT NULL, -- Who scored.
    points INTEGER NOT NULL, -- Won, or if negative, lost.
    total INTEGER NOT NULL, -- That side's score afterwards.
    rule TEXT, -- The rule that awards them.
    reason TEXT NOT NULL, -- What for.
    unit TEXT, -- The unit concerned.
    PRIMARY KEY (game, n),
    FOREIGN KEY (game, n) REFERENCES events (game, n),
    FOREIGN KEY (game, side) REFERENCES sides (game, side)
);

CREATE TABLE notes ( -- Notes, bookmarks, disputes and rulings.
    game TEXT NOT NULL REFERENCES games (game),
    n INTEGER, -- Its event. Absent if that is on another line, or was not seen.
    kind TEXT NOT NULL, -- note, bookmark, dispute or ruling.
    dispute INTEGER, -- The number of the dispute that it raises or settles.
    text TEXT NOT NULL, -- Its words, or a bookmark's name.
    author TEXT NOT NULL, -- Who wrote it.
    written TEXT NOT NULL, -- When, in UTC.
    remedy TEXT, -- A ruling's remedy: stand, edit, branch, reading or rules.
    refers_to TEXT, -- The remedy's event, branch or reading.
    FOREIGN KEY (game, n) REFERENCES events (game, n)
);
