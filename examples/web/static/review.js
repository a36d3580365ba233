// Looking back at a game: each seat's statistics, and the review with its chart and its reasons.
import { drawCard } from "./cards.js";
import { $, h, svgAddress } from "./dom.js";
import { lang, words } from "./words.js";

export function drawStatistics({ players, stats }) {
  const row = (label, cells) => h("tr", {}, h("th", { scope: "row" }, label), ...cells);
  const heading = (names) => h("th", { scope: "col" }, ...names.map((name) => h("span", { title: name }, name)));
  $("statistics").replaceChildren(
    row("", players.map(heading)),
    ...Object.entries(words.stats).map(([key, label]) => row(label, stats.map((seat) => h("td", {}, seat[key])))));
}

export function drawReview({ state, chart, games, mistakes = [] }) {
  $("review-status").textContent = words.reviewIs[state](games);
  $("retry-review").hidden = ["waiting", "done"].includes(state);
  $("chart").hidden = !chart;
  if (chart) $("chart").src = svgAddress(chart);
  $("mistakes").replaceChildren(...mistakes.map(drawMistake));
}

function drawMistake({ number, player, move, chances, hand, enemy, reason }) {
  const percents = chances.map((chance) => chance.toLocaleString(lang, { style: "percent" }));
  return h("li", {},
    h("h3", {}, words.labelled(words.moveBy(number, player), move)),
    h("p", { className: "small" }, enemy),
    h("div", {}, ...hand.map((card) => drawCard(card, card))),
    h("p", {}, reason),
    h("p", { className: "small" }, words.chances(...percents)));
}
