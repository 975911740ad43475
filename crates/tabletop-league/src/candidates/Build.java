import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.stream.Collectors;
import javax.tools.*;

/**
 * Compiles each program among a student's sources. None of the student's code is run.
 *
 * <p>The arguments are a folder and a class path. The folder has the files 0, 1 and so on, each with a
 * source's path on its first line and then its text. For each source that has a main method, this adds
 * a line to programs.txt: its number, its class, how many folders its source root lies above its own,
 * and the folder with its classes. If it does not compile, that is empty, and NUMBER.txt says why.
 */
public class Build {
    static final int MOST_PROGRAMS = 30;
    static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    static final StandardJavaFileManager FILES = COMPILER.getStandardFileManager(null, null, null);
    static final List<Source> SOURCES = new ArrayList<>();

    /** A source, under the name of one class in it. What its file is called does not matter. */
    static class Source extends SimpleJavaFileObject {
        final String path, text;
        String inPackage = "", name, main, root;
        int depth;
        final List<String> classes = new ArrayList<>();

        Source(String path, String text, String name) {
            super(URI.create("source:/" + path.replaceAll(".*/|[^\\w.]", "")), Kind.SOURCE);
            this.path = path;
            this.text = text;
            this.name = name;
        }

        @Override public String getName() { return path; }
        @Override public CharSequence getCharContent(boolean lenient) { return text; }
        @Override public boolean isNameCompatible(String name, Kind kind) { return !name.endsWith("-info"); }

        void read(CompilationUnitTree unit) {
            inPackage = Objects.toString(unit.getPackageName(), "");
            for (Tree type : unit.getTypeDecls()) {
                if (type instanceof ClassTree) {
                    String name = (inPackage.isEmpty() ? "" : inPackage + ".") + ((ClassTree) type).getSimpleName();
                    classes.add(name);
                    findMain((ClassTree) type, name);
                }
            }
            root = "/" + path.substring(0, path.lastIndexOf('/') + 1);
            String folders = "/" + inPackage.replace('.', '/') + "/";
            if (root.endsWith(folders)) {
                root = root.substring(0, root.length() - folders.length() + 1);
                depth = inPackage.split("\\.").length;
            }
        }

        void findMain(ClassTree type, String name) {
            for (Tree member : type.getMembers()) {
                if (member instanceof ClassTree) {
                    findMain((ClassTree) member, name + "$" + ((ClassTree) member).getSimpleName());
                } else if (member instanceof MethodTree && ((MethodTree) member).getName().contentEquals("main")) {
                    main = main == null || main.contains("$") ? name : main;
                }
            }
        }
    }

    public static void main(String[] arguments) throws IOException {
        for (Path file; Files.exists(file = Path.of(arguments[0], "" + SOURCES.size())); ) {
            String[] content = Files.readString(file).split("\n", 2);
            Source source = new Source(content[0], content[1], null);
            JavacTask task = (JavacTask) COMPILER.getTask(new StringWriter(), FILES, null, null, null, List.of(source));
            task.parse().forEach(source::read);
            SOURCES.add(source);
        }
        StringBuilder programs = new StringBuilder();
        Map<String, String> byRoot = new HashMap<>();
        for (int number = 0, found = 0; number < SOURCES.size() && found < MOST_PROGRAMS; number++) {
            Source main = SOURCES.get(number);
            if (main.main == null) continue;
            found++;
            // The whole source root is best, as a class may be loaded by its name. If a test or a draft
            // in it does not compile, the program may still, with only what it uses.
            if (!byRoot.containsKey(main.root)) {
                List<Source> all = SOURCES.stream()
                    .filter(source -> source.root.equals(main.root) && !source.classes.isEmpty())
                    .collect(Collectors.toList());
                byRoot.put(main.root, compile(all, main, number, "root-" + number, arguments[1]));
            }
            String classes = byRoot.get(main.root);
            if (classes.isEmpty()) classes = compile(List.of(main), main, number, "used-" + number, arguments[1]);
            programs.append(number + "\t" + main.main + "\t" + main.depth + "\t" + classes + "\n");
        }
        Files.writeString(Path.of("programs.txt"), programs);
    }

    /** Gives {@code folder} if the sources compile into it, and otherwise nothing. */
    static String compile(List<Source> sources, Source main, int number, String folder, String classPath) throws IOException {
        Files.createDirectory(Path.of(folder));
        StringWriter words = new StringWriter();
        List<String> options = List.of("-proc:none", "-nowarn", "-Xprefer:source", "-cp", classPath, "-d", folder);
        boolean isCompiled = COMPILER.getTask(words, new NearestSources(main), null, options, null, sources).call();
        Files.writeString(Path.of(number + ".txt"), words.toString());
        return isCompiled ? folder : "";
    }

    /** Finds each class in the source that is nearest to the program's own. */
    static class NearestSources extends ForwardingJavaFileManager<JavaFileManager> {
        final List<Source> nearestFirst = new ArrayList<>(SOURCES);

        NearestSources(Source main) {
            super(FILES);
            String[] own = main.path.split("/");
            nearestFirst.sort(Comparator.comparing((Source source) -> !source.root.equals(main.root))
                .thenComparing(source -> source == main ? Integer.MIN_VALUE : -Arrays.mismatch(source.path.split("/"), own))
                .thenComparing(source -> source.path.split("/").length)
                .thenComparing(source -> !source.classes.stream().anyMatch(name -> ("/" + source.path).endsWith(
                    "/" + name.substring(name.lastIndexOf('.') + 1) + ".java"))));
        }

        @Override public boolean hasLocation(Location place) {
            return place == StandardLocation.SOURCE_PATH || super.hasLocation(place);
        }

        @Override public Iterable<JavaFileObject> list(Location place, String inPackage, Set<JavaFileObject.Kind> kinds, boolean deep)
                throws IOException {
            if (place != StandardLocation.SOURCE_PATH) return super.list(place, inPackage, kinds, deep);
            Map<String, JavaFileObject> byName = new LinkedHashMap<>();
            for (Source source : nearestFirst) {
                if (!source.inPackage.equals(inPackage)) continue;
                source.classes.forEach(name -> byName.putIfAbsent(name, new Source(source.path, source.text, name)));
            }
            return byName.values();
        }

        @Override public String inferBinaryName(Location place, JavaFileObject file) {
            return file instanceof Source ? ((Source) file).name : super.inferBinaryName(place, file);
        }
    }
}
