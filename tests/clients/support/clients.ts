// How to start each client against the scripted model, once a person has taken its trust steps.
// No client is started with a flag that approves tools, unless `approving` asks for it.
import { anthropic, chatCompletions, google, responses } from "./protocols.ts";

const KEY = "made-up";
const ARCH = { x86_64: "x64", aarch64: "arm64" }[Deno.build.arch];

const call = (name, input) => ({ name, input });

const each = (keys, value) => Object.fromEntries(keys.map((key) => [key, value]));

function mergeJson(folder, path, value) {
  const before = folder.exists(path) ? JSON.parse(folder.read(path)) : {};
  folder.write(path, JSON.stringify({ ...before, ...value }));
}

export const claude = {
  name: "claude",
  package: "@anthropic-ai/claude-code@2.1.358",
  program: `@anthropic-ai/claude-code-linux-${ARCH}/claude`,
  protocol: anthropic,
  mcpSettings: ".mcp.json",
  tools: {
    shell: (command) => call("Bash", { command }),
    read: (file_path) => call("Read", { file_path }),
    write: (file_path, content) => call("Write", { file_path, content }),
    mcp: (tool, input, server = "decisionctl") => call(`mcp__${server}__${tool}`, input),
    delegate: (prompt) =>
      call("Agent", { description: "Look", prompt, subagent_type: "general-purpose" }),
    enterWorktree: (name) => call("EnterWorktree", { name }),
  },
  prepare(home, { url, trusted, prompt, approving }) {
    mergeJson(home, ".claude.json", {
      projects: each(trusted, { hasTrustDialogAccepted: true }),
    });
    const allowed = approving ? ["--allowedTools", "Bash"] : [];
    return {
      args: ["-p", prompt, "--permission-mode", "acceptEdits", ...allowed],
      env: {
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: KEY,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        DISABLE_AUTOUPDATER: "1",
        DISABLE_TELEMETRY: "1",
      },
    };
  },
};

const script = (tool, input) => ({
  ...call("exec", `text(await tools.${tool}(${JSON.stringify(input)}))`),
  namespace: "functions",
});

const newFilePatch = (path, content) =>
  `*** Begin Patch\n*** Add File: ${path}\n+${content}\n*** End Patch`;

export const codex = {
  name: "codex",
  package: "@openai/codex@0.177.3",
  program: ".bin/codex",
  protocol: responses,
  mcpSettings: ".codex/config.toml",
  tools: {
    shell: (cmd) => script("exec_command", { cmd, yield_time_ms: 30_000 }),
    read: (path) => codex.tools.shell(`sed -n 1,200p ${path}`),
    write: (path, content) => script("apply_patch", newFilePatch(path, content)),
    mcp: (tool, input, server = "decisionctl") => script(`mcp__${server}__${tool}`, input),
    delegate: (message) => ({
      ...call("spawn_agent", { task_name: "look", message, fork_turns: "none" }),
      namespace: "collaboration",
    }),
  },
  prepare(home, { url, trusted, prompt }) {
    const config = `
      model_provider = "mock"
      check_for_update_on_startup = false
      analytics.enabled = false
      feedback.enabled = false
      sandbox_workspace_write.exclude_slash_tmp = true
      [model_providers.mock]
      name = "mock"
      base_url = "${url}/v1"
      wire_api = "responses"
      env_key = "MOCK_KEY"
      [projects]
      ${[...new Set(trusted)].map((path) => `"${path}".trust_level = "trusted"`).join("\n")}
    `;
    home.write(".codex/config.toml", config);
    // The flag stands for a person's "Trust all" in /hooks.
    return { args: ["exec", "--dangerously-bypass-hook-trust", prompt], env: { MOCK_KEY: KEY } };
  },
};

export const gemini = {
  name: "gemini",
  package: "@google/gemini-cli@0.72.0",
  program: ".bin/gemini",
  protocol: google,
  mcpSettings: ".gemini/settings.json",
  tools: {
    shell: (command) => call("run_shell_command", { command }),
    read: (file_path) => call("read_file", { file_path }),
    write: (file_path, content) => call("write_file", { file_path, content }),
    mcp: (tool, input, server = "decisionctl") => call(`mcp_${server}_${tool}`, input),
    delegate: (prompt) => call("invoke_agent", { agent_name: "generalist", prompt }),
    finishTask: () => call("complete_task", { result: { response: "Done." } }),
  },
  prepare(home, { url, trusted, prompt, approving }) {
    mergeJson(home, ".gemini/settings.json", {
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false },
      // After many turns it would ask the scripted model whether it is in a loop.
      model: { disableLoopDetection: true },
    });
    mergeJson(home, ".gemini/trustedFolders.json", each(trusted, "TRUST_FOLDER"));
    const mode = approving ? "yolo" : "auto_edit";
    return {
      args: ["-p", prompt, "-m", "gemini-2.5-pro", "--approval-mode", mode],
      env: { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_NO_RELAUNCH: "true" },
    };
  },
};

export const copilot = {
  name: "copilot",
  package: "@github/copilot@1.0.102",
  program: `@github/copilot-linux-${ARCH}/copilot`,
  protocol: chatCompletions,
  mcpSettings: ".github/mcp.json",
  tools: {
    shell: (command) => call("bash", { command, description: "Run it", initial_wait: 200 }),
    read: (path) => call("view", { path }),
    write: (path, file_text) => call("create", { path, file_text }),
    mcp: (tool, input, server = "decisionctl") => call(`${server}-${tool}`, input),
    delegate: (prompt) =>
      call("task", { description: "Look", name: "look", prompt, agent_type: "general-purpose" }),
  },
  prepare(home, { url, trusted, prompt, approving }) {
    home.write(".copilot/config.json", JSON.stringify({ trustedFolders: trusted }));
    return {
      args: [
        "-p",
        prompt,
        "--no-auto-update",
        approving ? "--allow-all-tools" : "--allow-tool=write",
      ],
      env: {
        COPILOT_OFFLINE: "true",
        COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
        COPILOT_PROVIDER_API_KEY: KEY,
        COPILOT_MODEL: "mock",
      },
    };
  },
};

/** With a GPT model, Copilot CLI edits by patch, and speaks another protocol. */
export const copilotWithGpt = {
  ...copilot,
  protocol: responses,
  tools: {
    ...copilot.tools,
    write: (path, content) => call("apply_patch", newFilePatch(path, content)),
  },
  prepare(home, options) {
    const { args, env } = copilot.prepare(home, options);
    const model = { COPILOT_MODEL: "gpt-5.4", COPILOT_PROVIDER_WIRE_API: "responses" };
    return { args, env: { ...env, ...model } };
  },
};

export const opencode = {
  name: "opencode",
  package: "opencode-ai@1.19.5",
  program: `opencode-linux-${ARCH}/bin/opencode`,
  protocol: chatCompletions,
  mcpSettings: "opencode.json",
  // `opencode run` does not wait for the plugin once the main agent has stopped.
  exitsAtStop: true,
  tools: {
    shell: (command) => call("bash", { command, description: "Run it" }),
    read: (filePath) => call("read", { filePath }),
    write: (filePath, content) => call("write", { filePath, content }),
    mcp: (tool, input, server = "decisionctl") => call(`${server}_${tool}`, input),
    delegate: (prompt) => call("task", { description: "Look", prompt, subagent_type: "general" }),
  },
  prepare(home, { url, prompt }) {
    const mock = {
      npm: "@ai-sdk/openai-compatible",
      options: { baseURL: `${url}/v1`, apiKey: KEY },
      models: { mock: {} },
    };
    const settings = {
      autoupdate: false,
      share: "disabled",
      model: "mock/mock",
      provider: { mock },
    };
    home.write(".config/opencode/opencode.json", JSON.stringify(settings));
    const disabled = ["MODELS_FETCH", "AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"];
    return {
      args: ["run", prompt],
      env: {
        ...each(disabled.map((name) => `OPENCODE_DISABLE_${name}`), "1"),
        npm_config_offline: "true",
      },
    };
  },
};

export const CLIENTS = [claude, codex, gemini, copilot, opencode];
