/** `./build.sh test` makes this one, with PyTorch and JupyterLab. */
export const PYTHON = process.env.PYTHON || new URL("../../.venv/bin/python", import.meta.url).pathname;
