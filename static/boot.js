// Starts the app. Until that succeeds, the page keeps its sentence about what it needs.

const sentence = document.getElementById("boot");
try {
  const app = await import(new URL("app/app.js", import.meta.url).href);
  await app.default();
  sentence?.remove();
} catch (error) {
  if (sentence) sentence.textContent = sentence.textContent.replace("is starting", "could not start");
  throw error;
}

export {};
