// Keeps a page from taking the second half of the double tap that led to it.

{
  const LASTS = 900;

  // The clock started at the first tap.
  if (document.referrer.startsWith(location.origin) && performance.now() < LASTS) {
    document.documentElement.classList.add("arriving");
    setTimeout(
      () => document.documentElement.classList.remove("arriving"),
      LASTS - performance.now(),
    );
  }
}
