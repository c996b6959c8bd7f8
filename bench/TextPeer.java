import java.io.IOException;
import java.io.StringReader;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.queries.mlt.MoreLikeThis;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TopScoreDocCollector;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.MMapDirectory;

/**
 * Lucene's side of text.ts. Arguments: a folder, the number of timed rounds, and the names of the query files in it.
 * Files have a text on each line. Prints a line for each: the CPU milliseconds a query when exhaustive and with WAND.
 */
public class TextPeer {
  static final Analyzer ANALYZER = new EnglishAnalyzer();

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    IndexSearcher searcher = new IndexSearcher(DirectoryReader.open(index(folder)));
    searcher.setQueryCache(null);
    int rounds = Integer.parseInt(args[1]);
    for (int i = 2; i < args.length; i++) {
      List<String> queries = Files.readAllLines(folder.resolve(args[i]));
      System.out.println(time(searcher, queries, Integer.MAX_VALUE, rounds) + " " + time(searcher, queries, 10, rounds));
    }
  }

  static Directory index(Path folder) throws IOException {
    Directory directory = new MMapDirectory(folder.resolve("index"));
    try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(ANALYZER).setRAMBufferSizeMB(512))) {
      for (String line : Files.readAllLines(folder.resolve("resources"))) {
        writer.addDocument(List.of(new TextField("text", line, Field.Store.NO)));
      }
      writer.forceMerge(1);
    }
    return directory;
  }

  /** The best round, with the settings that are the defaults of the strategy `text`. */
  static double time(IndexSearcher searcher, List<String> queries, int countedHits, int rounds) throws IOException {
    MoreLikeThis like = new MoreLikeThis(searcher.getIndexReader());
    like.setAnalyzer(ANALYZER);
    like.setFieldNames(new String[] {"text"});
    like.setMinTermFreq(1);
    like.setMinDocFreq(1);
    like.setMaxQueryTerms(50);
    like.setBoost(true);
    long best = Long.MAX_VALUE;
    for (int round = 0; round < rounds; round++) {
      long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      for (String query : queries) {
        TopScoreDocCollector collector = TopScoreDocCollector.create(10, countedHits);
        searcher.search(like.like("text", new StringReader(query)), collector);
        collector.topDocs();
      }
      best = Math.min(best, ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start);
    }
    return best / 1e6 / queries.size();
  }
}
