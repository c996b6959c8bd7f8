import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.FeatureField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TopScoreDocCollector;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.MMapDirectory;

/**
 * Lucene's side of ranking.ts. Arguments: a folder, the number of timed rounds, and the names of the query files in it.
 * Prints a line for each: the CPU milliseconds a query when exhaustive and with WAND, then each query's best score.
 */
public class RankingPeer {
  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    IndexSearcher searcher = new IndexSearcher(DirectoryReader.open(index(folder)));
    searcher.setQueryCache(null);
    int rounds = Integer.parseInt(args[1]);
    for (int i = 2; i < args.length; i++) {
      List<Query> queries = new ArrayList<>();
      for (ByteBuffer in = open(folder.resolve(args[i])); in.hasRemaining(); ) {
        BooleanQuery.Builder query = new BooleanQuery.Builder();
        next(in).forEach((tag, weight) ->
            query.add(FeatureField.newLinearQuery("tags", tag, weight), BooleanClause.Occur.SHOULD));
        queries.add(query.build());
      }
      System.out.print(time(searcher, queries, Integer.MAX_VALUE, rounds) + " " + time(searcher, queries, 10, rounds));
      for (Query query : queries) System.out.print(" " + searcher.search(query, 1).scoreDocs[0].score);
      System.out.println();
    }
  }

  static Directory index(Path folder) throws IOException {
    Directory directory = new MMapDirectory(folder.resolve("index"));
    try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig().setRAMBufferSizeMB(512))) {
      for (ByteBuffer in = open(folder.resolve("resources")); in.hasRemaining(); ) {
        Document document = new Document();
        next(in).forEach((tag, weight) -> document.add(new FeatureField("tags", tag, weight)));
        writer.addDocument(document);
      }
      writer.forceMerge(1);
    }
    return directory;
  }

  /** The best round. Lucene skips nothing until it has counted `countedHits`. */
  static double time(IndexSearcher searcher, List<Query> queries, int countedHits, int rounds) throws IOException {
    long best = Long.MAX_VALUE;
    for (int round = 0; round < rounds; round++) {
      long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      for (Query query : queries) {
        TopScoreDocCollector collector = TopScoreDocCollector.create(10, countedHits);
        searcher.search(query, collector);
        collector.topDocs();
      }
      best = Math.min(best, ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start);
    }
    return best / 1e6 / queries.size();
  }

  static ByteBuffer open(Path path) throws IOException {
    return ByteBuffer.wrap(Files.readAllBytes(path)).order(ByteOrder.nativeOrder());
  }

  /** A vector is its size, then each tag and weight, all as 32-bit floats. */
  static Map<String, Float> next(ByteBuffer in) {
    Map<String, Float> vector = new LinkedHashMap<>();
    for (int left = (int) in.getFloat(); left > 0; left--) vector.put(Integer.toString((int) in.getFloat()), in.getFloat());
    return vector;
  }
}
