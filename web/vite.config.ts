import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { compression } from "vite-plugin-compression2";

const server = { target: "http://127.0.0.1:8080", ws: true };

export default defineConfig({
  plugins: [react(), compression({ algorithms: ["gzip", "brotliCompress"] })],
  // The content security policy allows no data: URLs.
  build: {
    outDir: "../internal/webapp/built/app",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1200,
  },
  define: { "globalThis.__DEV__": "false" },
  server: { proxy: { "/graphql": server, "/image": server, "/download": server, "/playground": server } },
});
