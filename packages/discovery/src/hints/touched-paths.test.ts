import fc from "fast-check";
import { expect, test } from "vitest";
import { touchedPaths } from "./touched-paths.js";

const touched = (args: unknown) => touchedPaths({ tool: "any", args }, "/p");

test.each([
  [{ path: "a/b.py" }, ["/p/a/b.py"]],
  ['{"file_path":"/p/a.py"}', ["/p/a.py"]],
  [{ workdir: "api", command: "cat x.py" }, ["/p/api", "/p/api/x.py"]],
  [{ command: "cd api && cat src/x.py; cd ..\nls web" }, ["/p/api", "/p/api/src/x.py", "/p", "/p/web"]],
  [{ command: `cat "my dir/a" my\\ dir/b>out/c # docs/d` }, ["/p/my dir/a", "/p/my dir/b", "/p/out/c"]],
  [{ command: "pytest -q --rootdir=api t/a.py::test_b" }, ["/p/api", "/p/t/a.py"]],
  [{ command: ["bash", "-lc", "./bin/run api/x"] }, ["/p/bin/run", "/p/api/x"]],
  [{ command: "cat > a/f <<'EOF'\nls web/x\nEOF\nls b" }, ["/p/a/f", "/p/b"]],
  [{ command: "(cd api && make); ls web" }, ["/p/api", "/p/web"]],
  [{ command: "pushd a; popd; cd b; cd -; ls $PWD/c" }, ["/p/a", "/p/b", "/p/c"]],
  [{ command: "type api\\x.cs" }, ["/p/api/x.cs"]],
  [{ command: "curl https://example.com/api/x" }, []],
])("%j touches %j", (args, expected) => expect(touched(args)).toEqual(expected));

test("no arguments make it throw", () => {
  const shell = fc.array(
    fc.constantFrom("cd ", "sh -c ", "'", '"', "\\", "<<", "\n", "#", "a/b", " ", ";", "\0"),
  );
  const command = fc.oneof(
    fc.jsonValue(),
    shell.map((pieces) => pieces.join("")),
  );
  fc.assert(
    fc.property(fc.oneof(fc.anything(), fc.record({ command, path: fc.jsonValue() })), (args) => {
      for (const file of touched(args)) expect(file).toMatch(/^\/[^\0]*$/);
    }),
  );
});
