import { execFileSync, spawn } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { ROOT } from "./manual.js";
import { PYTHON } from "./python.js";

/** Builds the wheel, installs it in an empty folder, and starts JupyterLab there on a notebook with these cells. */
export async function jupyter(folder, sources) {
  const pip = (...words) =>
    execFileSync(PYTHON, ["-m", "pip", "--quiet", ...words], { cwd: folder, stdio: "pipe" });
  pip("wheel", "--no-deps", "--no-build-isolation", ROOT.pathname);
  pip(
    "install",
    "--no-deps",
    "--target",
    "site",
    readdirSync(folder).find((name) => name.endsWith(".whl")),
  );
  const cells = sources.map((source, at) => ({
    id: `c${at}`,
    cell_type: "code",
    source,
    metadata: {},
    outputs: [],
    execution_count: null,
  }));
  const metadata = { kernelspec: { name: "python3", display_name: "Python 3" } };
  writeFileSync(`${folder}/test.ipynb`, JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 }));
  const options = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--LabApp.news_url=",
    "--LabApp.extension_manager=readonly",
  ];
  const server = spawn(PYTHON, ["-m", "jupyterlab", ...options], {
    cwd: folder,
    env: { HOME: folder, PATH: process.env.PATH, PYTHONPATH: `${folder}/site` },
  });
  const address = await new Promise((resolve, reject) => {
    server.stderr.on("data", (text) => String(text).replace(/http:\/\/127\S+token=\w+/, resolve));
    server.on("exit", reject);
  });
  return { server, address: address.replace("/lab?", "/lab/tree/test.ipynb?") };
}
