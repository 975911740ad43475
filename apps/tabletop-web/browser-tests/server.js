// A real server, with a data folder of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export class Server {
  folder = mkdtempSync(join(tmpdir(), "tabletop-web-"));

  constructor(flags, program = "tabletop-web") {
    this.flags = flags.includes("--delay") ? flags : [...flags, "--delay", "0"];
    this.program = process.env.TABLETOP_WEB ?? join(import.meta.dirname, "../../../target/debug", program);
  }

  async start() {
    const port = this.address ? new URL(this.address).port : "0";
    const flags = ["--port", port, "--no-open", "--tables-per-minute", "9999", "--data", this.folder, ...this.flags];
    this.process = spawn(this.program, flags, { env: { ...process.env, RUST_LOG: "error" }, stdio: ["ignore", "pipe", "inherit"] });
    [this.address] = await once(createInterface(this.process.stdout), "line");
    return this;
  }

  async kill() {
    this.process.kill("SIGKILL");
    await once(this.process, "exit");
  }

  async stop() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}
