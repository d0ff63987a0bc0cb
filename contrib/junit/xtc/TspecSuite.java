package xtc;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;

/**
 * Shows each test of a tests.xml corpus as a JUnit 5 test. A subclass names the corpus; tspec-run
 * and xtc-regress must be on the PATH. Paths are relative to the working directory.
 */
public abstract class TspecSuite {
    private static final int TROUBLE = 2;

    protected TspecSuite() {}

    /** The folders to search for tests.xml files. */
    protected abstract List<Path> corpus();

    /** The tool's adapter. */
    protected Path config() {
        return Path.of("testConfig.xml");
    }

    /** The known failures, which JUnit shows as aborted. */
    protected Optional<Path> baseline() {
        return Optional.empty();
    }

    /** More options for tspec-run, such as "--only" and a glob. */
    protected List<String> options() {
        return List.of();
    }

    /** Runs the whole corpus, then gives a test for each result. */
    @TestFactory
    public List<DynamicNode> tests(@TempDir Path folder)
            throws IOException, InterruptedException, ParserConfigurationException, SAXException {
        Path report = folder.resolve("report.xml");
        Path messages = folder.resolve("messages.txt");
        List<String> command = new ArrayList<>(List.of("tspec-run", "-c", config().toString()));

        command.addAll(options());
        command.add("--");
        corpus().forEach(path -> command.add(path.toString()));
        int status = run(command, report, messages);

        if (baseline().isPresent() && status <= TROUBLE) {
            Path judged = folder.resolve("judged.xml");

            status = run(List.of("xtc-regress", "--", baseline().get().toString(), report.toString()),
                         judged, messages);
            report = judged;
        }

        List<DynamicNode> nodes = new ArrayList<>();
        if (status <= TROUBLE && Files.size(report) > 0) {
            nodes.addAll(nodesIn(DocumentBuilderFactory.newInstance().newDocumentBuilder()
                                         .parse(report.toFile()).getDocumentElement()));
        }
        if (status >= TROUBLE || nodes.isEmpty()) {
            String cause = "the run is in trouble or empty:\n" + Files.readString(messages);

            nodes.add(DynamicTest.dynamicTest("trouble", () -> {
                throw new IllegalStateException(cause);
            }));
        }
        return nodes;
    }

    private static int run(List<String> command, Path output, Path messages)
            throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                                  .redirectOutput(output.toFile())
                                  .redirectError(Redirect.appendTo(messages.toFile()))
                                  .start();
        Thread stop = new Thread(process::destroy);

        Runtime.getRuntime().addShutdownHook(stop);
        try {
            return process.waitFor();
        } finally {
            process.destroy();
            Runtime.getRuntime().removeShutdownHook(stop);
        }
    }

    private static List<Element> childrenOf(Element parent) {
        List<Element> children = new ArrayList<>();

        for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element) {
                children.add((Element) child);
            }
        }
        return children;
    }

    private static List<DynamicNode> nodesIn(Element parent) {
        List<DynamicNode> nodes = new ArrayList<>();

        for (Element child : childrenOf(parent)) {
            String kind = child.getTagName();

            if (kind.equals("run")) {
                nodes.addAll(nodesIn(child));
            } else if (kind.equals("suite") || kind.equals("group")) {
                nodes.add(DynamicContainer.dynamicContainer(nameOf(child), sourceOf(child),
                                                            nodesIn(child).stream()));
            } else if (kind.equals("test")) {
                nodes.add(DynamicTest.dynamicTest(nameOf(child), sourceOf(child), () -> replay(child)));
            }
        }
        return nodes;
    }

    private static String nameOf(Element element) {
        return element.getAttribute(element.hasAttribute("title") ? "title" : "id");
    }

    /** Where an IDE jumps to; null when the report does not say. */
    private static URI sourceOf(Element element) {
        if (!element.hasAttribute("file")) {
            return null;
        }

        URI file = Path.of(element.getAttribute("file")).toUri();
        return element.hasAttribute("line") ? URI.create(file + "?line=" + element.getAttribute("line"))
                                            : file;
    }

    private static Optional<String> part(Element test, String name) {
        return childrenOf(test).stream()
                .filter(child -> child.getTagName().equals(name))
                .map(Element::getTextContent)
                .findFirst();
    }

    private static String explain(Element test) {
        StringBuilder text = new StringBuilder(part(test, "message").orElse(test.getAttribute("status")));

        for (Element child : childrenOf(test)) {
            String kind = child.getTagName();

            if (List.of("reason", "output", "rerun").contains(kind)) {
                String label = child.hasAttribute("name") ? child.getAttribute("name") : kind;

                text.append('\n').append(label).append(": ").append(child.getTextContent());
            }
        }
        return text.toString();
    }

    private static void replay(Element test) {
        switch (test.getAttribute("status")) {
            case "pass":
                return;
            case "skip":
                throw new TestAbortedException(explain(test));
            case "xfail":
                throw new TestAbortedException("known failure: " + explain(test));
            case "fail":
            case "xpass":
                if (part(test, "expected").isEmpty()) {
                    throw new AssertionFailedError(explain(test));
                }
                throw new AssertionFailedError(explain(test), part(test, "expected").get(),
                                               part(test, "actual").orElse(""));
            default:
                throw new IllegalStateException(explain(test));
        }
    }
}
