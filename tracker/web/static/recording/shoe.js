// The shoe being logged: the requests that change it, and its hands as they now stand.
import { newId, now } from "../shared/device.js";
import * as queue from "../shared/queue.js";
import { deal, spoken } from "./hand.js";
import { historyOf } from "./pad.js";
import { stillInUse } from "./session.js";

// The note also holds the hand in progress, so that a reload loses no card, mark or bet.
export const FRESH = { cards: [], marks: {}, bets: null, keepBets: false, finished: false };

export async function currentShoe() {
  const note = await queue.recall("shoe");
  if (!note) return null;
  const { copy, items } = await historyOf(note.topic);
  const byId = new Map(copy?.hands.map((hand) => [hand.id, hand]));
  for (const { body, state } of items) {
    for (const hand of body.hands ?? []) {
      const result = hand.cards && deal(hand.cards).result;
      if (!byId.has(hand.id)) byId.set(hand.id, { ...hand, ...result, refused: state === "refused" });
    }
    if (body.action === "undo" && byId.has(body.hand)) byId.get(body.hand).undone = true;
  }
  const hands = [...byId.values()].filter((hand) => !hand.undone);
  return {
    note,
    ...note,
    setup: copy ?? note.setup,
    hands,
    count: hands.filter((hand) => hand.winner).length,
    finished: note.finished || Boolean(copy?.void_reason),
    allSent: items.every(({ state }) => state !== "waiting"),
  };
}

const noting = ({ note }, changed) => ({ shoe: { ...note, ...changed } });
export const remember = (shoe, changed) => queue.remember(noting(shoe, changed));

function handRequest(topic, fields, label) {
  const hand = { id: newId(), ...fields, at: now() };
  const path = `${topic}/hands`;
  return { method: "POST", path: `api/v1/${path}`, body: { hands: [hand] }, topic, makes: `${path}/${hand.id}`, needs: [topic], label };
}

export function startShoe({ session, requests, remembered }, setup, { late, byCards }) {
  const topic = `shoes/${newId()}`;
  const body = { ...setup, session: session.id, at: now() };
  const start = { method: "PUT", path: `api/v1/${topic}`, body, topic, makes: topic, needs: [session.topic], label: "New shoe" };
  const missed = late ? [handRequest(topic, { gap: true }, "Joined late")] : [];
  return queue.add([...requests, start, ...missed], { ...remembered, shoe: { ...FRESH, topic, session, setup, byCards } });
}

export async function addHand(shoe, fields, result = fields) {
  const bets = (!fields.gap && shoe.bets) || undefined;
  const label = fields.gap ? `Gap after hand ${shoe.count}` : `Hand ${shoe.count + 1}: ${spoken(result)}`;
  const next = noting(shoe, { cards: [], marks: {}, bets: shoe.keepBets || fields.gap ? shoe.bets : null });
  const session = await stillInUse(shoe.session);
  return queue.add([handRequest(shoe.topic, { ...fields, bets }, label)], { ...next, ...session });
}

function change(shoe, label, fields, changed) {
  const { topic } = shoe;
  const needs = fields.hand ? [topic, `${topic}/hands/${fields.hand}`] : [topic];
  const request = { method: "POST", path: `api/v1/${topic}/changes`, body: { id: newId(), ...fields, at: now() } };
  return queue.add([{ ...request, topic, needs, label }], noting(shoe, changed));
}

// Undo takes back one tap, so the hand's bets and earlier cards return to the pad.
export function undoHand(shoe, hand) {
  const cards = (shoe.byCards && hand.cards?.slice(0, -1)) || [];
  const bets = hand.bets ?? (shoe.keepBets || hand.gap ? shoe.bets : null);
  return change(shoe, `Undo of ${spoken(hand)}`, { action: "undo", hand: hand.id }, { cards, bets });
}

export const finishShoe = (shoe) => change(shoe, "End of the shoe", { action: "finish" }, { finished: true });
