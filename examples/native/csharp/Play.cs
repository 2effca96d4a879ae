// One game against `hard`. With a kit from `kortspill export hard --game uno --native host --out kit`:
//
//   mcs Play.cs Kortspill.cs
//   LD_LIBRARY_PATH=kit/native/linux-x64 mono Play.exe [SEED]
//
// In Unity, call `Play.Game("1", Debug.Log)` from a MonoBehaviour.
using System;
using System.Text.RegularExpressions;
using Kortspill;

public static class Play
{
    const int You = 0;

    public static void Game(string seed, Action<string> show)
    {
        using (var table = new Table())
        {
            table.Deal("{\"seed\": " + seed + "}");
            int seen = 0;
            while (true)
            {
                foreach (Match happened in Regex.Matches(table.Events(You, seen), "{[^}]*}"))
                {
                    show("Event: " + happened.Value);
                    seen++;
                }
                if (table.Actor < 0) break;
                table.Play(table.Actor == You ? Choose(table.View(You), show) : table.BotMove("hard"));
            }
            show("Payoffs: " + table.Payoffs());
        }
    }

    // Your app parses the JSON, with Json.NET or the like, and asks its user. This takes the first legal move.
    static string Choose(string view, Action<string> show)
    {
        show("Your view: " + view);
        return Regex.Match(view, "\"legal\":\\[\"([^\"]+)").Groups[1].Value;
    }

    static int Main(string[] arguments)
    {
        try
        {
            Game(arguments.Length > 0 ? arguments[0] : DateTime.UtcNow.Ticks.ToString(), Console.WriteLine);
            return 0;
        }
        catch (KortspillException error)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }
}
