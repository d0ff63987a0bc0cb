import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import xtc.TspecSuite;

/** GCC on the example corpus. Run it with examples/tspec as the working directory. */
class ExampleTest extends TspecSuite {
    @Override
    protected List<Path> corpus() {
        return List.of(Path.of("tests"));
    }

    @Override
    protected Path config() {
        return Path.of("gcc.xml");
    }

    @Override
    protected Optional<Path> baseline() {
        return Optional.of(Path.of("regression.xml"));
    }
}
