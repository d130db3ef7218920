// One clip plays at a time.
document.addEventListener("play", ({ target }) => {
  for (const clip of document.querySelectorAll("audio")) if (clip !== target) clip.pause();
}, true);
