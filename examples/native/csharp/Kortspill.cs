// kortspill.h for C#. Copy this file into a project for Unity, Godot or .NET.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Kortspill
{
    public sealed class KortspillException : Exception
    {
        public KortspillException(string message) : base(message) { }
    }

    /// <summary>One game at a time. Options, views, events and payoffs are JSON.</summary>
    public sealed class Table : IDisposable
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "kortspill";
#endif
        // An answer is an IntPtr, since the runtime would free a string that belongs to the table.
        [DllImport(Library)] static extern IntPtr kortspill_new();
        [DllImport(Library)] static extern void kortspill_free(IntPtr table);
        [DllImport(Library)] static extern IntPtr kortspill_error(IntPtr table);
        [DllImport(Library)] static extern IntPtr kortspill_about(IntPtr table);
        [DllImport(Library)] static extern int kortspill_deal(IntPtr table, byte[] options);
        [DllImport(Library)] static extern int kortspill_actor(IntPtr table);
        [DllImport(Library)] static extern IntPtr kortspill_view(IntPtr table, int seat);
        [DllImport(Library)] static extern IntPtr kortspill_events(IntPtr table, int seat, int since);
        [DllImport(Library)] static extern int kortspill_play(IntPtr table, byte[] move);
        [DllImport(Library)] static extern IntPtr kortspill_bot_move(IntPtr table, byte[] bot, double temperature);
        [DllImport(Library)] static extern IntPtr kortspill_payoffs(IntPtr table);
        [DllImport(Library)] static extern IntPtr kortspill_save(IntPtr table);
        [DllImport(Library)] static extern int kortspill_restore(IntPtr table, byte[] save);

        IntPtr table = kortspill_new();

        public int Actor => kortspill_actor(table);
        public string About() => Checked(kortspill_about(table));
        public void Deal(string options) => Check(kortspill_deal(table, Utf8(options)) == 0);
        public string View(int seat) => Checked(kortspill_view(table, seat));
        public string Events(int seat, int since = 0) => Checked(kortspill_events(table, seat, since));
        public void Play(string move) => Check(kortspill_play(table, Utf8(move)) == 0);
        public string BotMove(string bot = null, double temperature = -1) =>
            Checked(kortspill_bot_move(table, Utf8(bot), temperature));
        public string Payoffs() => Checked(kortspill_payoffs(table));
        public string Save() => Checked(kortspill_save(table));
        public void Restore(string save) => Check(kortspill_restore(table, Utf8(save)) == 0);

        public void Dispose()
        {
            kortspill_free(table);
            table = IntPtr.Zero;
        }

        static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        void Check(bool worked)
        {
            if (!worked) throw new KortspillException(Marshal.PtrToStringUTF8(kortspill_error(table)));
        }

        string Checked(IntPtr text)
        {
            Check(text != IntPtr.Zero);
            return Marshal.PtrToStringUTF8(text);
        }
    }
}
