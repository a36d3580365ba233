// The end of a game: how it went, its share code, and the ways to the review and the rematch.
import { linkTo } from "./api.js";
import { openDialog } from "./dialogs.js";
import { $, onSingleClick } from "./dom.js";
import { keepRematch } from "./games.js";
import { notify } from "./notices.js";
import { drawReview, drawStatistics } from "./review.js";
import { words } from "./words.js";

export class Ending {
  #wantsRematch = false;

  constructor(game) {
    this.game = game;
    $("open-ending").onclick = $("close-review").onclick = () => openDialog("ending");
    $("open-review").onclick = () => {
      openDialog("review");
      game.request({ type: "review" });
    };
    $("retry-review").onclick = () => game.request({ type: "review" });
    onSingleClick($("rematch"), () => {
      this.#wantsRematch = true;
      if (game.frame.rematch) this.#goToRematch();
      else game.request({ type: "rematch" });
    });
  }

  draw() {
    const { view, result, ending, share_code: code, rematch } = this.game.frame;
    $("open-ending").hidden = !view.is_over;
    if (!view.is_over) return;
    const [outcome, medal = ""] = ending;
    $("outcome").textContent = outcome;
    $("cause").textContent = view.won ? medal
      : view.outcome === "overwhelmed" ? words.couldNotPay(result.last_player, view.enemy.attack)
      : words.couldNotPlay(result.last_player);
    $("score").textContent = words.defeated(view.defeated, this.game.frame.enemy_count);
    drawStatistics(result);
    drawReview(result.review);
    $("share-code").value = code;
    $("ending").classList.toggle("won", view.won);
    $("rematch").hidden = view.seat === null && !rematch;
    $("rematch").textContent = rematch ? words.followRematch : words.rematch;
  }

  /** React to what is new since the frame `before`. */
  follow(before) {
    const { view, rematch } = this.game.frame;
    if (rematch && this.#wantsRematch) this.#goToRematch();
    else if (rematch && before && !before.rematch) {
      if (!$("ending").open && !$("review").open) openDialog("ending");
      notify("news", () => words.rematchBegun);
    } else if (view.is_over && !before?.view.is_over) {
      setTimeout(() => openDialog("ending"), before ? 1200 : 0); // first let the last move be seen
    }
  }

  /** The rematch has the same seats and tokens, so a player goes there by a private link. */
  #goToRematch() {
    const { frame: { rematch: table, own }, place } = this.game;
    keepRematch(place.table, table);
    location.href = linkTo(own === null ? { table, watch: "" } : { table, seat: place.token });
  }
}
