// A bot for Node.js: hit as hard as possible, and pay as little as possible.
// Measure it: regicide simulate --program "node examples/bots/greedy.js" --games 100
const readline = require("node:readline");

function score(action, preview) {
  if (preview.doomed) return -1000;
  if (action.type === "flip_jester") return -100;
  if (action.type === "discard") return -action.cards.length;
  // A variant's offer may come again and again, so take one only if it deals damage.
  if (action.type === "use" && !preview.damage) return -500;
  return preview.damage;
}

// Each line of input is one decision, and each line of output is its answer.
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { view, previews, random } = JSON.parse(line);
  const scores = view.legal.map((action, index) => score(action, previews[index]));
  const top = Math.max(...scores);
  const best = view.legal.filter((_, index) => scores[index] === top);
  // Chance comes from `random` alone, so that a simulation can be repeated.
  console.log(JSON.stringify(best[Math.floor(random * best.length)]));
});
