const form = document.forms[0];
function showWhatApplies() {
  for (const row of form.querySelectorAll(".row")) {
    row.hidden = form.game.value === "starmaker" && "several" in row.dataset;
    const [choice, name] = row.querySelectorAll("select, input");
    choice.disabled = row.hidden;
    if (name) name.disabled = name.hidden = row.hidden || choice.value !== "person";
  }
  document.getElementById("about-clock").hidden = form.clock.disabled;
}
for (const event of ["change", "pageshow"]) addEventListener(event, showWhatApplies);
showWhatApplies();
