// A trivial two-player game on boardgame.io, in memory, on loopback.

const { Server } = require("boardgame.io/server");

const game = {
  name: "count",
  setup: () => ({ count: 0 }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    add: ({ G }) => {
      G.count += 1;
    },
  },
};

Server({ games: [game], origins: [] }).app.server.listen(Number(process.argv[2]), "127.0.0.1");
