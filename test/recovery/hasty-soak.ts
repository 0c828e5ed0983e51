import { runSoak } from "../../loadtest/soak/command.ts";

await runSoak("test/recovery/hasty-server.ts");
