// A bot for both games. To change how it plays, change any method above main.
// It needs Java 17 or later, and runs from source: java Bot.java

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

public class Bot {
    static final List<String> ELEMENTS = List.of("earth", "water", "air", "fire");

    /** A game begins. Forget whatever you noted in the last one. */
    static void start(Json game) {
    }

    /** Something has happened, such as "picked" with {"seat":2,"slot":6,"multiplier":7}. */
    static void observe(String name, Json event) {
    }

    /** As Master, give the card for each slot. Card n has the nth of the rules' multipliers. */
    static List<Integer> marblePlace(Json view) {
        return List.of(0, 1, 2, 3, 4, 5, 6);
    }

    /** Pick the slot that promises most. Every other kind of move is a tie. */
    static double marbleScore(Json view, Json move) {
        if (!move.has("pick")) {
            return 0;
        }
        int slot = move.get("pick").asInt();
        Json card = view.get("slots").get(slot);
        if (card.has("multiplier")) {
            return slot * card.get("multiplier").asInt();
        }
        List<Json> multipliers = view.get("rules").get("multipliers").asList();
        return slot * multipliers.stream().mapToInt(Json::asInt).average().orElse(0);
    }

    /** Fight where our best card most outweighs theirs, and send that card. */
    static double wggScore(Json view, Json move) {
        int seat = view.get("seat").asInt();
        Json ours = view.get("hands").get(seat);
        Json theirs = view.get("hands").get(1 - seat);
        int element = ELEMENTS.indexOf((move.has("pillar") ? move : view).get("pillar").asText());
        if (move.has("send")) {
            return ours.get(move.get("send").asInt()).get(element).asInt();
        }
        return strongest(ours, element) / strongest(theirs, element);
    }

    static double strongest(Json hand, int element) {
        return hand.asList().stream().mapToInt(card -> card.get(element).asInt()).max().orElse(0);
    }

    public static void main(String[] arguments) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var random = new Random();
        String game = "";
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            Json message = new Parser(line).value();
            if (message.has("start")) {
                // Starting afresh from bot_seed is what lets a seed reproduce the game.
                random.setSeed(message.get("start").get("bot_seed").asLong());
                game = message.get("start").get("game").asText();
                start(message.get("start"));
            } else if (message.has("event")) {
                message.get("event").fields().forEach((name, event) -> observe(name, event));
            } else if (message.has("decide")) {
                Json view = message.get("decide").get("view");
                List<Json> legal = message.get("decide").get("legal").asList();
                Collections.shuffle(legal, random); // So that ties are broken at random.
                boolean isMarble = game.equals("marble");
                Json best = Collections.max(legal, Comparator.comparingDouble(
                        each -> isMarble ? marbleScore(view, each) : wggScore(view, each)));
                // There are too many placements to be listed.
                String move = best.has("place") ? "{\"place\":" + marblePlace(view) + "}" : best.source();
                // Only moves may go to System.out. Print your own notes to System.err.
                System.out.println(move);
                System.out.flush();
            }
        }
    }

    /** A JSON value: its text, with its fields if it is an object, or its items if it is an array. */
    record Json(String source, Map<String, Json> fields, List<Json> asList) {
        /** Whether the object has this key, with a value other than null. */
        boolean has(String key) {
            return fields.containsKey(key) && !fields.get(key).source.equals("null");
        }

        Json get(String key) {
            return fields.get(key);
        }

        Json get(int position) {
            return asList.get(position);
        }

        int asInt() {
            return Integer.parseInt(source);
        }

        long asLong() {
            return Long.parseLong(source);
        }

        /** A string without its quotes. The protocol's own words have no escapes in them. */
        String asText() {
            return source.substring(1, source.length() - 1);
        }
    }

    /** Reads one line of the protocol, which is JSON with no spaces between its parts. */
    static class Parser {
        private final String line;
        private int at = 0;

        Parser(String line) {
            this.line = line;
        }

        Json value() {
            int start = at;
            Map<String, Json> fields = new LinkedHashMap<>();
            List<Json> items = new ArrayList<>();
            if (take('{')) {
                while (!take('}')) {
                    String key = value().asText();
                    take(':');
                    fields.put(key, value());
                    take(',');
                }
            } else if (take('[')) {
                while (!take(']')) {
                    items.add(value());
                    take(',');
                }
            } else if (take('"')) {
                while (!take('"')) {
                    at += line.charAt(at) == '\\' ? 2 : 1;
                }
            } else {
                do {
                    at++;
                } while (",]}".indexOf(line.charAt(at)) < 0);
            }
            return new Json(line.substring(start, at), fields, items);
        }

        private boolean take(char wanted) {
            boolean isThere = line.charAt(at) == wanted;
            at += isThere ? 1 : 0;
            return isThere;
        }
    }
}
