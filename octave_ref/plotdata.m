function plotdata(x, Y)
  % Plot profit against population in a new figure.
  figure;
  plot(x, Y, 'rx', 'MarkerSize', 10);
  ylabel('Profit in $10,000s');
  xlabel('Population of city in 10,000s');
end
