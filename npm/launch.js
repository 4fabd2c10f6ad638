#!/usr/bin/env node
// @ts-check
// Starts this platform's unity-mcp, which scripts/package puts beside this file.
const { spawn } = require("node:child_process");
const { join } = require("node:path");

/** @type {Record<string, string | undefined>} */
const programs = {
  "win32-x64": "unity-mcp-windows-x64.exe",
  "win32-arm64": "unity-mcp-windows-x64.exe",
  "darwin-arm64": "unity-mcp-macos-arm64",
  "darwin-x64": "unity-mcp-macos-x64",
  "linux-x64": "unity-mcp-linux-x64",
};

/** @type {(message: string) => never} */
const fail = (message) => {
  console.error(`unity-mcp: ${message}`);
  process.exit(1);
};

const platform = `${process.platform}-${process.arch}`;
const program = programs[platform] ?? fail(`there is no build for ${platform}. Build one with \`cargo install\`.`);
const bridge = spawn(join(__dirname, program), process.argv.slice(2), { stdio: "inherit", windowsHide: true });
bridge.on("error", (error) => fail(`${error.message}. Check that no virus scanner blocks that file.`));
bridge.on("exit", (code) => process.exit(code ?? 1));
process.on("SIGINT", () => bridge.kill("SIGINT"));
process.on("SIGTERM", () => bridge.kill("SIGTERM"));
