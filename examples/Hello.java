import dev.huddlempi.Mpi;

/** Every rank says who it is. */
public class Hello {
  public static void main(String[] args) {
    Mpi.run(world -> System.out.println("Hello from rank " + world.rank() + " of " + world.size()));
  }
}
