// One clip plays at a time.
document.addEventListener("play", ({ target }) => {
  for (const clip of document.querySelectorAll("audio")) if (clip !== target) clip.pause();
}, true);

for (const section of document.querySelectorAll("section.failures")) {
  const [form, count, rest, more] = [".filters", ".count", ".rest", ".more"].map((each) => section.querySelector(each));
  const filters = [...form.elements];
  const cards = [...section.querySelectorAll(".case")];
  // Each is the filters' values, in their order, and how many failures have them.
  const groups = JSON.parse(section.dataset.counts);
  const names = new Map([...form.querySelectorAll("option")].map((option) => [option, option.text]));
  const atFirst = matchMedia("(max-width: 700px)").matches ? 3 : 6;
  const number = (value) => value.toLocaleString("en");
  const fits = (values, wanted) => wanted.every((value, place) => !value || value === values[place]);
  const total = (wanted) => groups.reduce((sum, [values, n]) => sum + (fits(values, wanted) ? n : 0), 0);
  let shown = [];

  const show = (limit) => {
    const wanted = filters.map((filter) => filter.value);
    const held = cards.filter((card) => fits(filters.map(({ name }) => card.dataset[name]), wanted));
    const all = total(wanted);
    // Ten failures are seen at once, and a thousand are not.
    shown = held.slice(0, wanted.some(Boolean) ? Math.max(limit, 12) : limit);
    const visible = new Set(shown);
    for (const card of cards) {
      card.hidden = !visible.has(card);
      if (card.hidden) for (const clip of card.querySelectorAll("audio")) clip.pause();
    }
    filters.forEach((filter, place) => {
      for (const option of filter.options) {
        option.text = `${names.get(option)} (${number(total(wanted.with(place, option.value)))})`;
      }
    });
    count.textContent = !all ? "No failure matches."
      : `Showing ${number(shown.length)} of ${number(all)}.`
        + (shown.length < held.length && held.length < all ? ` This page holds ${number(held.length)} of them.` : "");
    rest.hidden = held.length === all;
    more.hidden = shown.length === held.length;
  };

  form.hidden = false;
  form.addEventListener("change", () => show(atFirst));
  more.addEventListener("click", () => {
    const before = shown.length;
    show(before + 24);
    shown[before].tabIndex = -1;
    shown[before].focus();
  });
  show(atFirst);

  // A link to this section sets the filters that it names, and clears the others.
  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a");
    if (link?.getAttribute("href") !== `#${section.id}`) return;
    const unknown = [];
    for (const filter of filters) {
      const value = link.dataset[filter.name] ?? "";
      const isKnown = [...filter.options].some((option) => option.value === value);
      filter.value = isKnown ? value : "";
      if (!isKnown) unknown.push(value);
    }
    show(atFirst);
    if (unknown.length) count.prepend(`These cards cannot be narrowed to ${unknown.join(", ")}. `);
  });
}
