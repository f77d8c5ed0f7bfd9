package runtime.starter;

import dev.huddlempi.cli.Main;

/** The same as {@code huddle mpjrun}. */
public final class MPJRun {
  private MPJRun() {}

  public static void main(String[] args) throws InterruptedException {
    String[] words = new String[args.length + 1];
    words[0] = "mpjrun";
    System.arraycopy(args, 0, words, 1, args.length);
    Main.main(words);
  }
}
