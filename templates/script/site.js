// The theme, the contents that follow the scroll, copy buttons and previews of references.
// Every page reads in full without this.

root.classList.add("js");

/** Reads or keeps the chosen theme. Storage may be refused, as in a mail client. */
function storedTheme(choice) {
  try {
    if (choice !== undefined) localStorage.setItem("eigenreport-theme", choice);
    return localStorage.getItem("eigenreport-theme") ?? "";
  } catch {
    return choice ?? "";
  }
}

root.dataset.theme = storedTheme();

whenReady(function themeSwitch() {
  const button = document.querySelector(".theme");
  if (!button) return; // a chapter on its own has no sidebar
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const system = () => (prefersDark.matches ? "dark" : "light");
  const other = () => ((root.dataset.theme || system()) === "dark" ? "light" : "dark");
  const relabel = () => (button.textContent = say(`site.${other()}_theme`));
  button.addEventListener("click", () => {
    // Choosing what the system has is choosing to follow the system again.
    root.dataset.theme = storedTheme(other() === system() ? "" : other());
    relabel();
  });
  prefersDark.addEventListener("change", relabel);
  relabel();
});

whenReady(function followScroll() {
  const sidebar = document.getElementById("sidebar");
  const links = all(".contents ol a");
  const headings = links.map((link) => document.getElementById(link.getAttribute("href").slice(1)));
  function update() {
    const current = headings.findLastIndex((h) => h.getBoundingClientRect().top < innerHeight / 3);
    links.forEach((link, index) => (link.ariaCurrent = index === current ? "location" : null));
  }
  addEventListener("scroll", update, { passive: true });
  update();
  sidebar?.addEventListener("click", (event) => event.target.closest("a") && sidebar.hidePopover());
});

whenReady(function copyButtons() {
  for (const listing of all(".listing")) {
    const code = listing.querySelector("pre");
    const button = make("button", { className: "copy" }, say("site.copy"));
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(code.textContent);
        button.textContent = say("site.copied");
      } catch {
        getSelection().selectAllChildren(code);
        button.textContent = say("site.selected");
      }
      setTimeout(() => (button.textContent = say("site.copy")), 1500);
    });
    listing.append(button);
  }
});

whenReady(function previews() {
  const box = make("div", { className: "preview", hidden: true, ariaHidden: "true", inert: true });
  document.body.append(box);

  function show({ currentTarget: link }) {
    const anchor = link.dataset.target;
    const template = all("template").find((one) => one.dataset.preview === anchor);
    const target = document.getElementById(anchor);
    box.replaceChildren((template?.content ?? target.closest(".numbered-lines") ?? target).cloneNode(true));
    box.hidden = false;
    const place = link.getBoundingClientRect();
    const fitsBelow = place.bottom + box.offsetHeight + 16 < innerHeight;
    const top = fitsBelow ? place.bottom + 8 : Math.max(8, place.top - box.offsetHeight - 8);
    box.style.top = `${scrollY + top}px`;
    box.style.left = `${Math.max(8, Math.min(place.left, root.clientWidth - box.offsetWidth - 8))}px`;
  }

  function hide() {
    box.hidden = true;
    box.replaceChildren();
  }

  for (const link of all("a.reference")) {
    for (const event of ["mouseenter", "focus"]) link.addEventListener(event, show);
    for (const event of ["mouseleave", "blur", "click"]) link.addEventListener(event, hide);
  }
  addEventListener("keydown", (event) => event.key === "Escape" && hide());
});
