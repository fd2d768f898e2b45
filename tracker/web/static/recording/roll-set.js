// The set being recorded: the requests that change it, and its rolls as they now stand.
import { newId, now } from "../shared/device.js";
import * as queue from "../shared/queue.js";
import { setName, spoken, tally } from "./dice.js";
import { historyOf } from "./pad.js";
import { isCurrent, stillInUse } from "./session.js";

export async function currentSet() {
  const set = await queue.recall("rollSet");
  if (!set) return null;
  const { copy, items } = await historyOf(set.topic);
  const byId = new Map(copy?.rolls.map((roll) => [roll.id, roll]));
  for (const { body, state } of items) {
    for (const roll of body.rolls ?? []) {
      if (!byId.has(roll.id)) byId.set(roll.id, { ...roll, refused: state === "refused" });
    }
    const target = byId.get(body.roll);
    if (target && body.action === "undo") target.undone = true;
    if (target && body.action === "correct") Object.assign(target, { left: body.left, right: body.right, total: body.total });
  }
  const setup = copy ?? set.setup;
  const rolls = [...byId.values()].filter((roll) => !roll.undone);
  const counts = tally(setup, rolls, set.session.kind === "casino");
  return {
    note: set,
    ...set,
    setup,
    rolls,
    counts,
    finished: set.finished || Boolean(copy?.void_reason),
    full: counts.out || rolls.length >= (setup.planned_rolls ?? Infinity),
    allSent: items.every(({ state }) => state !== "waiting"),
  };
}

export function startSet({ session, requests, remembered }, setup, display, lastSet) {
  const topic = `roll-sets/${newId()}`;
  const start = {
    method: "PUT",
    path: `api/v1/${topic}`,
    body: { ...setup, session: session.id, at: now() },
    topic,
    makes: topic,
    needs: [session.topic],
    label: `New ${setName(setup.dice_set)} set`,
  };
  return queue.add([...requests, start], { ...remembered, lastSet, rollSet: { topic, session, setup, ...display } });
}

export async function addRoll({ topic, session, rolls }, result) {
  const roll = { id: newId(), ...result, at: now() };
  const request = {
    method: "POST",
    path: `api/v1/${topic}/rolls`,
    body: { rolls: [roll] },
    topic,
    makes: `${topic}/rolls/${roll.id}`,
    needs: [topic],
    label: `Roll ${rolls.length + 1}: ${spoken(roll)}`,
  };
  return queue.add([request], await stillInUse(session));
}

function change({ topic }, label, fields, remembered) {
  const needs = fields.roll ? [topic, `${topic}/rolls/${fields.roll}`] : [topic];
  const body = { id: newId(), ...fields, at: now() };
  return queue.add([{ method: "POST", path: `api/v1/${topic}/changes`, body, topic, needs, label }], remembered);
}

export const undoRoll = (set, roll) => change(set, `Undo of ${spoken(roll)}`, { action: "undo", roll: roll.id });

export const correctRoll = (set, roll, result) =>
  change(set, `Correction of ${spoken(roll)} to ${spoken(result)}`, { action: "correct", roll: roll.id, ...result });

export async function finishSet(set) {
  const rollSet = { ...set.note, finished: true, finishedLate: !(await isCurrent(set.session)) };
  await change(set, "End of the set", { action: "finish" }, { rollSet });
}
