/** Runs `action`, and gives its time and, in words, the page's longest task meanwhile. */
export async function watched(tab, action) {
  await tab.evaluate(() => {
    window.tasks = [0];
    window.observer = new PerformanceObserver((list) =>
      tasks.push(...list.getEntries().map((task) => task.duration)),
    );
    observer.observe({ type: "longtask" });
  });
  const start = performance.now();
  const result = await action();
  const seconds = (performance.now() - start) / 1000;
  const longest = await tab.evaluate(() => {
    const all = [...tasks, ...observer.takeRecords().map((task) => task.duration)];
    observer.disconnect();
    return Math.max(...all);
  });
  return { result, seconds, longest, tasks: longest ? `longest task ${longest} ms` : "no task over 50 ms" };
}
