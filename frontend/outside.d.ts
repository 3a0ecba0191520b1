// What the scripts outside src/ take from Node, from JupyterLab and from each other.
declare module "node:*";
declare var process: { argv: string[]; exitCode: number };
declare var jupyterapp: any;
declare var harness: any;
declare var timing: Promise<unknown>;
