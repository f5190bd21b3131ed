// Draw what needs the curator's help: a failed build, entries that fit nothing, and lost work.
import { byId, counted, element } from "./dom.js";
import { repairs, state } from "./state.js";

const panel = byId("repair");
const select = panel.querySelector("select");
let skipped = 0;
let drawn; // the repair that the panel shows

export const skipRepair = () => skipped++;
export const shownRepair = () => drawn && { entries: drawn.entries, folder: drawn.folder, to: select.value };

export function drawRepairs() {
  const { errors, lost } = state.site;
  const all = repairs();
  byId("errors").hidden = !errors.length || all.some(({ stopsBuild }) => stopsBuild);
  byId("errors").textContent = `The build failed, so the site does not show your latest work. ${errors[0]}`;
  byId("lost").hidden = !lost;
  byId("lost").querySelector("p").textContent =
    `${counted(lost, "change")} that you saved here ${lost === 1 ? "is" : "are"} gone. An editor may have saved an older copy of the file.`;

  const repair = all[skipped % all.length];
  panel.hidden = !repair;
  panel.querySelector("[data-command=nextRepair]").hidden = all.length < 2;
  if (JSON.stringify(repair) === JSON.stringify(drawn)) return; // Drawing again would reset the menu.
  drawn = repair;
  if (!repair) return;
  panel.open ||= repair.stopsBuild;
  panel.querySelector("summary").textContent = repair.stopsBuild
    ? "The build has stopped, because a mark has lost its review"
    : "An entry of corrections.toml needs an update";
  const quote = repair.quote && !repair.message.includes(repair.quote) ? ` It quotes “${repair.quote}”` : "";
  panel.querySelector("p").textContent = repair.message + quote;
  select.replaceChildren(
    element("option", { value: "" }, repair.folder ? "Choose its review" : "Choose its movie"),
    ...repair.choices.map(([value, label]) => element("option", { value }, label)),
  );
  select.value = repair.likely ?? "";
  select.hidden = panel.querySelector("[data-command=reattach]").hidden = !repair.choices.length;
}
