// Reads a record of either game, for your own implementation of it. It needs Java 17 or later.
//
//     GameRecord record = new GameRecord(arguments[0]);
//     int goal = record.header.get("rules").get("goal").asInt();
//     List<GameRecord.Json> roles = record.next("roles").asList();
//     while (record.hasNext()) {
//         int slot = record.next("pick").asInt();
//
// Run by itself, it prints each move: java GameRecord.java game.jsonl

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

public class GameRecord {
    private static final Pattern TOKEN = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[-+.\\w]+|[{}\\[\\]]");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(u....|.)");

    /** The first line, which has the rules and any cards. */
    public final Json header;
    private final Deque<Json> moves = new ArrayDeque<>();

    public GameRecord(String path) throws IOException {
        var tokens = new ArrayDeque<>(TOKEN.matcher(Files.readString(Path.of(path))).results().map(MatchResult::group).toList());
        header = read(tokens);
        while (!tokens.isEmpty()) {
            moves.add(read(tokens));
        }
        // Who has won is for your game to work out.
        moves.removeIf(move -> move.fields().containsKey("result"));
    }

    /** Whether any move is left. A record may stop before its game is over. */
    public boolean hasNext() {
        return !moves.isEmpty();
    }

    /** The kind of the next move, such as "pick" or "dice". */
    public String nextKind() {
        return moves.element().fields().keySet().iterator().next();
    }

    /** Takes the next move, which your game expects to be of this kind. */
    public Json next(String kind) {
        if (!nextKind().equals(kind)) {
            throw new IllegalStateException("the record has " + nextKind() + " next, and not " + kind);
        }
        return moves.remove().get(kind);
    }

    /** A JSON value: the text of a string or a number, the fields of an object, or the items of an array. */
    public record Json(String asText, Map<String, Json> fields, List<Json> asList) {
        public Json get(String key) {
            return fields.get(key);
        }

        public Json get(int position) {
            return asList.get(position);
        }

        public int asInt() {
            return Integer.parseInt(asText);
        }

        public int[] asInts() {
            return asList.stream().mapToInt(Json::asInt).toArray();
        }

        @Override
        public String toString() {
            return !fields.isEmpty() ? fields.toString() : !asList.isEmpty() ? asList.toString() : asText;
        }
    }

    private static Json read(Deque<String> tokens) {
        String first = tokens.remove();
        Json value = new Json(first.startsWith("\"") ? unquoted(first) : first, new LinkedHashMap<>(), new ArrayList<>());
        if (first.equals("{") || first.equals("[")) {
            while (!List.of("}", "]").contains(tokens.element())) {
                if (first.equals("{")) {
                    value.fields().put(read(tokens).asText(), read(tokens));
                } else {
                    value.asList().add(read(tokens));
                }
            }
            tokens.remove();
        }
        return value;
    }

    private static String unquoted(String token) {
        return ESCAPE.matcher(token.substring(1, token.length() - 1)).replaceAll(match -> {
            String code = match.group(1);
            char meant = code.length() > 1 ? (char) Integer.parseInt(code.substring(1), 16)
                    : "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(code));
            return "\\" + meant; // A replacement needs its own escape.
        });
    }

    public static void main(String[] arguments) throws IOException {
        GameRecord record = new GameRecord(arguments[0]);
        System.out.println(record.header);
        while (record.hasNext()) {
            String kind = record.nextKind();
            System.out.println(kind + " " + record.next(kind));
        }
    }
}
