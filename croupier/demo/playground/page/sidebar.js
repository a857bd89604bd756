// Chats, players, computer players and faucets.

import { avatar, botAvatar, byId, element, fill, label, toast } from "./dom.js";
import { summary } from "./messages.js";
import { act, change, me, open, state, unread, visible } from "./state.js";

export const groupAvatar = () => avatar({ id: 3, name: state.table.group.title });

function row(picture, text, count, current, onclick) {
  const badge = count && element("span", { className: "badge", title: "Unread" }, `${count}`);
  return element("button", { className: "row", ariaCurrent: `${current}`, onclick }, picture, text, badge);
}

function chatRow(picture, title, chat, inPrivate) {
  const last = visible(chat).at(-1);
  const preview = last ? summary(last) : inPrivate ? "Private chat with the bot" : "Group";
  const current = state.inPrivate === inPrivate;
  return row(picture, label(title, preview), unread(chat).length, current, () => open({ inPrivate }));
}

/** What is addressed to a player: their private chat, mentions and ephemeral messages. */
function waitingFor({ id }) {
  const addressed = (message) => message.visibleTo || message.mentions.includes(id);
  return unread(id, id).length + unread(state.table.group.id, id).filter(addressed).length;
}

function playerRow(player) {
  const text = label(player.name, player.username && `@${player.username}`);
  text.dataset.player = player.id;
  const current = player.id === state.playerId;
  return row(avatar(player), text, waitingFor(player), current, () => open({ playerId: player.id }));
}

async function deposit(asset) {
  const { id, name } = me();
  state.depositing.add(`${id}:${asset}`);
  open({ inPrivate: true });
  if ((await act("deposit", { asset })) !== undefined) toast(`${name}'s test ${asset} has arrived`);
  state.depositing.delete(`${id}:${asset}`);
  change();
}

function faucetButton(asset) {
  const disabled = state.depositing.has(`${state.playerId}:${asset}`);
  const ariaLabel = `Deposit test ${asset}`;
  return element("button", { className: "soft", ariaLabel, disabled, onclick: () => deposit(asset) }, asset);
}

export function seatComputers(on) {
  if (on && !byId("seats").reportValidity()) return change();
  const seats = on ? byId("seats").valueAsNumber : 0;
  state.table.computerSeats = seats;
  act("seat-computers", { seats });
}

export function showSidebar() {
  const { bot, group, players, computerSeats, faucets, links } = state.table;
  fill("chats",
    chatRow(groupAvatar(), group.title, group.id, false),
    chatRow(botAvatar(), bot.name, state.playerId, true));
  fill("players", ...players.map(playerRow));
  fill("faucets", ...faucets.map(faucetButton));
  fill("links", ...Object.entries(links).map(([name, href]) =>
    element("a", { href, target: "_blank", rel: "noreferrer" }, `${name} ↗`)));
  byId("computers").checked = computerSeats > 0;
  if (computerSeats && document.activeElement !== byId("seats")) byId("seats").value = computerSeats;
  byId("unread-anywhere").hidden = !players.some(waitingFor);
}

byId("computers").onchange = byId("seats").onchange = () => seatComputers(byId("computers").checked);
byId("open-sidebar").onclick = byId("shade").onclick = () => document.body.classList.toggle("sidebar-open");
byId("add-player").onsubmit = async (event) => {
  event.preventDefault();
  const player = await act("add-player", { name: event.target.elements.name.value });
  if (!player) return;
  event.target.reset();
  if (!state.table.players.some(({ id }) => id === player.id)) state.table.players.push(player);
  open({ playerId: player.id });
};
