// All that we use of the MCP SDK. The build bundles this file apart, with its own copy of zod: the
// SDK needs the whole of that library, and a shared copy would slow every other command's start.
export {
  type CallToolResult,
  deserializeMessage,
  type JSONRPCMessage,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type Tool,
  type Transport,
} from "@modelcontextprotocol/server";
export { serveStdio } from "@modelcontextprotocol/server/stdio";
