// Prints the `json` export of the first seed, from SEED on, that passes a level's checks.
//
//     mcs examples/csharp/FreshSeed.cs -out:FreshSeed.exe
//     LD_LIBRARY_PATH=target/bindings mono FreshSeed.exe levels/boss-key.ron 7

using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;

/// <summary>A Hedgerow level, parsed once for any number of seeds.</summary>
public sealed class Level : SafeHandle
{
    [DllImport("hedgerow")]
    static extern IntPtr hedgerow_level_new(byte[] text, out IntPtr error);
    [DllImport("hedgerow")]
    static extern IntPtr hedgerow_grow_at(Level level, uint seed, uint depth, out IntPtr error);
    [DllImport("hedgerow")]
    static extern long hedgerow_first_passing(Level level, uint start, ulong stop, out IntPtr error);
    [DllImport("hedgerow")]
    static extern long hedgerow_first_passing_run(Level level, uint start, ulong stop, out IntPtr error);
    [DllImport("hedgerow")]
    static extern void hedgerow_level_free(IntPtr level);
    [DllImport("hedgerow")]
    static extern void hedgerow_string_free(IntPtr text);

    public Level(string text) : base(IntPtr.Zero, true)
    {
        IntPtr error;
        SetHandle(hedgerow_level_new(Encoding.UTF8.GetBytes(text + "\0"), out error));
        ThrowIf(error);
    }

    public override bool IsInvalid => handle == IntPtr.Zero;

    public string Grow(uint seed, uint depth = 1)
    {
        IntPtr error;
        IntPtr json = hedgerow_grow_at(this, seed, depth, out error);
        ThrowIf(error);
        return Take(json);
    }

    public uint? FirstPassing(uint start, ulong stop, bool wholeRun = false)
    {
        IntPtr error;
        long seed = wholeRun
            ? hedgerow_first_passing_run(this, start, stop, out error)
            : hedgerow_first_passing(this, start, stop, out error);
        ThrowIf(error);
        return seed < 0 ? (uint?)null : (uint)seed;
    }

    protected override bool ReleaseHandle()
    {
        hedgerow_level_free(handle);
        return true;
    }

    static string Take(IntPtr text)
    {
        string copy = Marshal.PtrToStringUTF8(text);
        hedgerow_string_free(text);
        return copy;
    }

    static void ThrowIf(IntPtr error)
    {
        if (error != IntPtr.Zero)
        {
            throw new InvalidDataException(Take(error));
        }
    }
}

static class FreshSeed
{
    static int Main(string[] arguments)
    {
        Console.OutputEncoding = new UTF8Encoding(false);
        uint start = uint.Parse(arguments[1]);
        try
        {
            using (var level = new Level(File.ReadAllText(arguments[0])))
            {
                uint? seed = level.FirstPassing(start, start + 1000UL);
                if (seed == null)
                {
                    throw new InvalidDataException("none of 1000 seeds passes");
                }
                Console.Write(level.Grow(seed.Value));
                return 0;
            }
        }
        catch (InvalidDataException error)
        {
            Console.Error.WriteLine("error: " + error.Message);
            return 1;
        }
    }
}
