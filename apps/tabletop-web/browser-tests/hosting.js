// The manual's examples for hosts, as they are written. Only ports and paths on this machine are replaced.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { PHONE, launchChromium, play, sees, tap, upload } from "./support.js";

const root = join(import.meta.dirname, "../../..");
const folder = mkdtempSync(join(tmpdir(), "tabletop-hosting-"));
after(() => rmSync(folder, { recursive: true }));

const manual = readFileSync(join(root, "docs/hosting.md"), "utf8");
const examples = (kind) => [...manual.matchAll(new RegExp("```" + kind + "\\n(.*?)```", "gs"))].map((match) => match[1]);
const unit = examples("ini")[0].replace("/usr/local/bin", join(root, "target/debug"));

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

function start(context, program, flags) {
  const child = spawn(program, flags, { stdio: ["ignore", "pipe", "inherit"] });
  context.after(async () => child.kill() && (await once(child, "exit")));
  return child;
}

async function startServer(context, port) {
  writeFileSync(join(folder, "password"), "open sesame\n");
  const command = unit.match(/^ExecStart=(.*)/m)[1].replace("8100", port);
  const [program, ...flags] = command.replace(/\/var\/lib\/\S+|\$\{CREDENTIALS_DIRECTORY}/g, folder).split(" ");
  await once(start(context, program, [...flags, "--delay", "0"]).stdout, "data");
}

/** A site that also has the usual rule for its own static files. */
function startNginx(context, port, serverPort) {
  const certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=example.org -keyout key -out certificate";
  execFileSync("openssl", certificate.split(" "), { cwd: folder, stdio: "ignore" });
  const [location, events] = examples("nginx");
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; pid nginx.pid; ${events}
    http {
      access_log off; ${temporary.join(" ")}
      server {
        listen 127.0.0.1:${port} ssl; ssl_certificate certificate; ssl_certificate_key key;
        location ~* \\.(js|css|svg|dat)$ { expires 7d; }
        ${location.replace("8100", serverPort)}
      }
    }`,
  );
  // Its workers may run as another user.
  chmodSync(folder, 0o711);
  start(context, "nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]);
}

test("the systemd unit is sound", () => {
  writeFileSync(join(folder, "tabletop-web.service"), unit);
  const verdict = spawnSync("systemd-analyze", ["verify", join(folder, "tabletop-web.service")], { encoding: "utf8" });
  assert.deepEqual([verdict.status, verdict.stdout + verdict.stderr], [0, ""]);
});

test("a host with the password and a guest without it play a game through nginx", async (context) => {
  const [port, serverPort] = [await freePort(), await freePort()];
  await startServer(context, serverPort);
  startNginx(context, port, serverPort);
  const browser = await launchChromium(`--host-resolver-rules=MAP * 127.0.0.1:${port}`, "--no-proxy-server");
  context.after(() => browser.close());
  let pushes = 0;
  const missing = [];
  async function person(link) {
    const page = await (await browser.newContext({ viewport: PHONE, reducedMotion: "reduce", ignoreHTTPSErrors: true })).newPage();
    page.on("websocket", (socket) => socket.on("framereceived", () => pushes++));
    page.on("response", (response) => response.status() === 404 && missing.push(response.url()));
    await page.goto(link);
    return page;
  }

  const host = await person("https://example.org/games/");
  await host.getByRole("link", { name: "Play with friends" }).last().click();
  await upload(host, Array.from({ length: 10_000 }, (_, at) => `God number ${at}||9|9|9|9\n`).join(""));
  await host.getByLabel("password").fill("open barley");
  await tap(host, "Make the table");
  await sees(host, "That is not the password");
  await host.getByLabel("password").fill("open sesame");
  await tap(host, "Make the table");
  const guest = await person(await host.locator("#lobby input[readonly]").inputValue());
  await tap(guest, "Sit down");
  await play([host, guest]);

  const text = (path) => host.evaluate(async (path) => (await fetch(path)).text(), path);
  assert.match(await text(`${host.url()}/record`), /"result"/);
  assert.match(await text(`${host.url()}/GameCards.dat`), /God number 9999/);
  assert.equal(await text("/games/health"), '{"ok":true}');
  assert(pushes > 4, "the sockets got through");
  assert.deepEqual(missing, []);
});

test("the manual's password, backup and restore work as root, with the server as another user", async (context) => {
  const [password, backUp, restore] = examples("sh");
  const [data, program, port] = [join(folder, "data"), join(folder, "tabletop-web"), await freePort()];
  copyFileSync(join(root, "target/debug/tabletop-web"), program);
  chmodSync(folder, 0o711);
  const sudo = process.getuid() === 0 ? [] : ["sudo"];
  function asRoot(script, input = "") {
    const here = script.replaceAll("/var/lib/tabletop-web", data).replace(/\/var\/backups|\/etc/g, folder).replace(/^(systemctl|journalctl|curl) .*/gm, "");
    const [command, ...words] = [...sudo, "sh", "-ec", `PATH=${folder}:$PATH; ${here}`];
    return execFileSync(command, words, { input, encoding: "utf8" });
  }
  context.after(() => asRoot(`rm -rf ${data}`));
  /** Gives what `use` does, while a server runs as nobody. */
  async function withServer(use) {
    const [command, ...words] = [...sudo, "setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", program];
    const server = spawn(command, [...words, "--port", port, "--no-open", "--data", data], { stdio: ["ignore", "pipe", "inherit"] });
    const exit = once(server, "exit");
    assert.match(String(await Promise.race([once(server.stdout, "data"), exit])), /^http/);
    return use().finally(() => server.kill() && exit);
  }
  const call = (path, body) => fetch(`http://127.0.0.1:${port}${path}`, { method: body ? "POST" : "GET", body, headers: { accept: "application/json", "content-type": "application/json" } });

  asRoot(password, "open sesame\n");
  assert.equal(asRoot("stat -c %a /etc/tabletop-web.password; cat /etc/tabletop-web.password"), "600\nopen sesame\n");
  asRoot(`install -d -o 65534 -g 65534 -m 700 ${data}`);
  const { table } = await withServer(async () => {
    const made = await (await call("/tables", '{"game":"wgg"}')).json();
    asRoot(backUp);
    return made;
  });
  asRoot(`echo ruined > ${data}/tables.sqlite`);
  asRoot(restore.replace("2026-12-31", "$(date +%F)"));
  assert.equal((await withServer(() => call(`/tables/${table}`))).status, 200);
  assert.equal(asRoot(`cat ${data}/replaced-1/tables.sqlite`), "ruined\n");
});
