{
  const unfold = (id) => {
    for (let at = document.getElementById(id); at; at = at.parentElement) {
      if (at instanceof HTMLDetailsElement) at.open = true;
    }
  };
  const follow = () => {
    unfold(location.hash.slice(1));
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  };
  // A second click on one link changes no hash.
  addEventListener("click", ({ target }) => {
    const link = target.closest('a[href^="#"]');
    if (!link) return;
    unfold(link.getAttribute("href").slice(1));
    link.closest(":popover-open")?.hidePopover();
  });
  addEventListener("hashchange", follow);
  follow();

  const folded = [];
  addEventListener("beforeprint", () => {
    folded.push(...document.querySelectorAll("details:not([open])"));
    for (const each of folded) each.open = true;
  });
  addEventListener("afterprint", () => {
    for (const each of folded.splice(0)) each.open = false;
  });
}
