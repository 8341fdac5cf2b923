// boardgame.io's way to an old position: run the reducer again from the start. Prints the median milliseconds.
const { CreateGameReducer, InitializeGame } = require("boardgame.io/internal");

const [orders, count] = process.argv.slice(2).map(Number);
const game = {
  setup: () => ({ units: Object.fromEntries(Array.from({ length: count }, (_, k) => [`u${k}`, { place: 0, men: 4 }])) }),
  moves: {
    move: ({ G }, unit, place) => {
      G.units[unit].place = place;
    },
  },
};
const reducer = CreateGameReducer({ game });
const start = InitializeGame({ game, numPlayers: 2 });
const log = Array.from({ length: orders }, (_, k) => ({
  type: "MAKE_MOVE",
  payload: { type: "move", args: [`u${k % count}`, k + 1], playerID: "0" },
}));

const times = [];
for (let jump = 1; jump <= 21; jump++) {
  const goal = Math.round((((jump * 8) % 21) + 0.5) * (orders / 21));
  const began = performance.now();
  const reached = log.slice(0, goal).reduce(reducer, start);
  times.push(performance.now() - began);
  if (reached.G.units[`u${(goal - 1) % count}`].place !== goal) throw new Error("the moves were not made");
}
console.log(times.sort((a, b) => a - b)[10]);
