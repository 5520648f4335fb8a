// The page's sentences. The template hands them over translated, with named placeholders.
const say = (() => {
  const sentences = JSON.parse(document.body.dataset.words);
  return (key, values = {}) => sentences[key].replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
})();
